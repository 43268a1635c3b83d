reserve_sources = files('circle.c', 'reserve.c', 'traffic.c', 'zones.c')
