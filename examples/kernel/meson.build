queue_example = executable('queue', 'queue.c', dependencies: devs_dep)
early_interrupt_example = executable('early-interrupt', 'early_interrupt.c', dependencies: devs_dep)
