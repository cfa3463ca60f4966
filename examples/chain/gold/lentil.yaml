_gold: {labelled_by: model}
plant: lentil
treatment: biochar
root_length: increased
