# Each order is picked onto a pallet, which rides to a wrapper at the dock.
format: 1
until: 8 h

loads:
  pallet: {length: 1.2 m, width: 0.8 m, height: 1.4 m}

equipment:
  - {id: picking, kind: source, load: pallet, every: exp(2 min)}
  - {id: belt, kind: belt, length: 12 m, speed: 0.5 m/s, accel: 0.5 m/s2, gap: 0.3 m}
  - {id: buffer, kind: roller, length: 18 m, speed: 0.5 m/s, accel: 0.5 m/s2, gap: 0.1 m}
  - {id: wrapper, kind: sink, time: 90 s}

flow:
  - picking -> belt -> buffer -> wrapper
