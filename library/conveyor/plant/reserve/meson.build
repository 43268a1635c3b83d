reserve_sources = files('reserve.c')
