queue_example = executable('queue', 'queue.c', dependencies: devs_dep)
early_interrupt_example = executable('early-interrupt', 'early_interrupt.c', dependencies: devs_dep)
alternating_bit_example = executable('alternating-bit', 'alternating_bit.c', dependencies: rouse_dep)
process_example = executable('repair-shop', 'repair_shop.c', dependencies: rouse_dep)
