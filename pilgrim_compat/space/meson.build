pilgrim_space_dep = pilgrim_base
