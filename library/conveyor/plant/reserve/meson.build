reserve_sources = files('circle.c', 'lanes.c', 'reserve.c', 'traffic.c', 'zones.c')
