# One image for every service. Debian, since the embedded store's file lock has no build for Alpine.
FROM node:26-trixie-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build

FROM node:26-trixie-slim AS packages
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --omit=dev

FROM node:26-trixie-slim
COPY --from=packages /app/node_modules /app/node_modules
COPY --from=build /app/package.json /app/LICENSE /app/
COPY --from=build /app/dist /app/dist
RUN ln -s /app/dist/main.js /usr/local/bin/tutorgauge && install -d -o node -g node /srv/tutorgauge
ENV NODE_ENV=production TUTORGAUGE_HOST=0.0.0.0 TUTORGAUGE_PORT=8420
# The user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
# Where tutorgauge.yaml is looked for, and where embedded mode keeps its data.
WORKDIR /srv/tutorgauge
EXPOSE 8420
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.TUTORGAUGE_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tutorgauge"]
CMD ["serve"]
