# Boxes queue on rollers before a belt. gate_control.c decides when they may go onto it.
until: 1 h
loads:
  box: {length: 0.5 m, width: 0.4 m, height: 0.3 m}
equipment:
  - {id: in, kind: source, load: box, every: exp(8 s)}
  - {id: queue, kind: roller, length: 8 m, speed: 0.5 m/s, accel: 0.5 m/s2, gap: 0.1 m}
  - {id: gated, kind: belt, length: 5 m, speed: 0.5 m/s, accel: 0.5 m/s2, gap: 0.1 m}
  - {id: out, kind: sink}
flow:
  - in -> queue -> gated -> out
