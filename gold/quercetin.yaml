_gold: {format: 1, labelled_by: model}
compound: quercetin
cell_line: HepG2
dose: {value: 5, unit: µM}
duration: {value: 48, unit: h}
viability_result: {value: 91, unit: "%"}
effect: protective
