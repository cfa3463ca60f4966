_gold: {format: 1, labelled_by: model}
compound: rotenone
cell_line: SH-SY5Y
dose: {value: 250, unit: nM}
duration: {value: 72, unit: h}
viability_result: {value: 33, unit: "%"}
effect: toxic
