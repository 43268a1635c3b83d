# Drums ride to a tipper, which empties them into a tank. tank.c models the tank.
format: 1
until: 2 h

loads:
  drum: {length: 0.6 m, width: 0.6 m, height: 0.9 m}

equipment:
  - {id: dock, kind: source, load: drum, every: exp(55 s)}
  - {id: rollers, kind: roller, length: 15 m, speed: 0.3 m/s, accel: 0.3 m/s2, gap: 0.1 m}
  - {id: tipper, kind: sink, time: 20 s}

flow:
  - dock -> rollers -> tipper
