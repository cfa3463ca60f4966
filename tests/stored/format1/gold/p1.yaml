drug: drug1
patients: 101
outcome: improved
