reserve_sources = files('berths.c', 'circle.c', 'lanes.c', 'reserve.c', 'traffic.c', 'zones.c')
