# An inventory lists the constraints that an application sends, with examples of each.
regexes:
  - id: frequency
    pattern: 'on|once|daily'
    accept: ['on', once, daily]
    reject: [weekly]
  - id: one-line-answer
    pattern: 'Answer: .{1,80}'
    accept: ['Answer: yes']
  - id: date
    pattern: '[0-9]{4}-[0-9]{2}-[0-9]{2}'
    accept: ['2031-05-17']
    reject: [17/05/2031]

schemas:
  - id: colour
    schema: {type: string, pattern: '^#[0-9a-f]{6}$'}
    accept: ['#ff8800']
    reject: [orange]
