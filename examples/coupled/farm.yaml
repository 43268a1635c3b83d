# A farm fills a churn each minute, and rolls it to the gate. dairy.c takes it from there.
format: 1
until: 8 h

loads:
  churn: {length: 0.5 m, width: 0.5 m, height: 0.9 m}

equipment:
  - {id: filler, kind: source, load: churn, every: 60 s, when_blocked: stop}
  - {id: rollers, kind: roller, length: 10 m, speed: 0.5 m/s}
  - {id: gate, kind: sink}

flow:
  - filler -> rollers -> gate
