models:
  staging:
    url: http://127.0.0.1:8788/{{preview}}/sessions/{{session_id}}/messages
    vars: { preview: 'pr-[0-9]+|main' }
    session: { url: 'http://127.0.0.1:8788/{{preview}}/sessions', body: { history: '{{history}}' }, id_path: id }
    body: { text: '{{last_message}}' }
    stream: { format: sse, delta_path: delta }
