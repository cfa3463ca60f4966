_gold: {labelled_by: model}
plant: barley
treatment: salt
root_length: decreased
