format: 1
model: lab/a
answers:
  baseline/p1:
    answer: "drug: drug1\noutcome: worsened\npatients: 101\n"
    finish: stop
    prompt_digest: '017d54094dcc79bf'
  keys_only/p1:
    answer: "drug: drug1\noutcome: worsened\npatients: 101\n"
    finish: stop
    prompt_digest: c3e968717885d95d
  class_names/p1:
    answer: "drug: drug1\noutcome: worsened\npatients: 101\n"
    finish: stop
    prompt_digest: b2daac6b4a1f794b
  full_classes/p1:
    answer: "drug: drug1\noutcome: worsened\npatients: 101\n"
    finish: stop
    prompt_digest: '73d87f4e82558275'
  with_enums/p1:
    answer: "drug: drug1\noutcome: improved\npatients: 101\n"
    finish: stop
    prompt_digest: '932b51a2484d360f'
  placebo/p1:
    answer: "drug: drug1\noutcome: worsened\npatients: 101\n"
    finish: stop
    prompt_digest: a1ed4285ad721ccf
  enforced/p1:
    answer: "drug: drug1\noutcome: improved\npatients: 101\n"
    finish: stop
    prompt_digest: '932b51a2484d360f'
