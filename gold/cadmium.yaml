_gold: {format: 1, labelled_by: model}
compound: cadmium
cell_line: A549
dose: {value: 20, unit: µM}
duration: {value: 24, unit: h}
viability_result: {value: 46, unit: "%"}
effect: toxic
