# The smallest plant: boxes ride a belt, queue on rollers, and are packed.
format: 1
until: 1 h

loads:
  box: {length: 0.6 m, width: 0.4 m, height: 0.4 m}

equipment:
  - {id: dock, kind: source, load: box, every: exp(10 s)}
  - {id: belt, kind: belt, length: 12 m, speed: 0.5 m/s, accel: 0.3 m/s2, gap: 0.2 m}
  - {id: queue, kind: roller, length: 6 m, speed: 0.5 m/s, accel: 0.3 m/s2, gap: 0.1 m}
  - {id: packer, kind: sink, time: uniform(6 s .. 10 s)}

flow:
  - dock -> belt -> queue -> packer
