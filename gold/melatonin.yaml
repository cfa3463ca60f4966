_gold: {format: 1, labelled_by: model}
compound: melatonin
cell_line: HaCaT
dose: {value: 100, unit: µM}
duration: {value: 12, unit: h}
viability_result: {value: 84, unit: "%"}
effect: protective
