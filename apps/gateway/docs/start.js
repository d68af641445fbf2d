// Without `validatorUrl: null`, the page would send the document's address to a third party.
SwaggerUIBundle({ url: '/openapi.json', dom_id: '#api', deepLinking: true, validatorUrl: null });
