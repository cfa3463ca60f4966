_gold: {format: 1, labelled_by: model}
compound: caffeine
cell_line: Caco-2
dose: {value: 2, unit: mM}
duration: {value: 6, unit: h}
viability_result: {value: 98, unit: "%"}
effect: neutral
