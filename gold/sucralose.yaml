_gold: {format: 1, labelled_by: model}
compound: sucralose
cell_line: HEK293
dose: {value: 1.5, unit: mM}
duration: {value: 36, unit: h}
viability_result: {value: 96, unit: "%"}
effect: neutral
