# A plant that jams. Parts that fail the test go round again, and new parts keep coming. Sooner or later the loop is
# full: the tester cannot put its part down, so it cannot take the next. The run stops there and says who waits for
# whom. A longer rework conveyor puts the jam off: try --set rework.length=6m.
format: 1
until: 8 h

loads:
  part: {length: 0.5 m, width: 0.4 m, height: 0.3 m}

equipment:
  - {id: assembly, kind: source, load: part, every: exp(16 s), to: shipping}
  - {id: buffer, kind: roller, length: 2 m, speed: 0.5 m/s, gap: 0.1 m}
  - {id: tester, kind: station, time: 10 s, branch: {shipping: 0.7, rework: 0.3}}
  - {id: rework, kind: roller, length: 1.5 m, speed: 0.5 m/s, gap: 0.1 m}
  - {id: shipping, kind: sink}

flow:
  - assembly -> buffer -> tester -> shipping
  - tester -> rework -> buffer
