# A support-ticket service that moves from LM Format Enforcer to xgrammar. docs/releasing.md walks
# through it.
schemas:
  - id: ticket
    prompt: 'Describe this ticket as JSON: Dana closed it, and the fix is in release 2.1.'
    schema:
      type: object
      properties:
        status: {type: string, enum: [open, pending, closed]}
        release: {type: string, pattern: '^[0-9](\.[0-9]+)?$'}
        owner:
          type: object
          properties:
            name: {type: string}
            on_call: {type: boolean}
          required: [name]
          additionalProperties: false
      required: [status, release]
      additionalProperties: false
    accept:
      - {status: open, release: '2'}
      - {status: closed, release: '2.1', owner: {name: Dana, on_call: true}}
    reject:
      - {status: open, release: '21'}
      - {status: done, release: '2'}
