models:
  example-tutor:
    url: http://127.0.0.1:8787/reply
