import pytest

from schemalift.scoring.records import Gold
from schemalift.scoring.score import score
from schemalift.scoring.settings import ScoringSettings

PROSE = "expression of IL-6 increased in treated cultures after 24 h at 5 mM in every donor"


def quantity(value, unit):
    return {"value": value, "unit": unit}


def same(lab, slot, gold, found, **settings):
    def study(value):
        return {"assays": [{slot: value}]} if slot in ("level", "direction") else {slot: value}

    return (
        score(Gold(data=study(gold)), study(found), lab, ScoringSettings(**settings)).total.f1 == 1
    )


@pytest.mark.parametrize(
    ("slot", "gold", "found"),
    [
        ("title", "0.7", "7e-1"),
        ("title", "0.7", "0,70"),
        ("title", "1234.5", "1,234.50"),
        ("title", "1234.5", "1 234,5"),
        ("title", "-1.51", "−1.51"),
        ("title", "2500000", "2.5 × 10⁶"),
        ("title", "1250000000", "$1.25 billion"),
        ("title", "IL-6", "il6"),
        ("title", "TNF-α", "TNF alpha"),
        ("title", "platelets", "Platelet"),
        ("title", PROSE, PROSE.replace("24 h", "24 hours").replace("every", "each")),
        ("level", {"value": "0.7", "unit": "percent"}, "0.7 ± 0.5%"),
        ("level", {"value": "5", "unit": "µM"}, {"value": 5, "unit": "uM"}),
        ("level", "5 mM", "5000 micromolar"),
        ("level", "5 mM", "5 mmol/l"),
        ("level", "1 hour", "60 min"),
        ("level", "37 °C", "310.15 K"),
        ("level", "2 ng/mL", "2 µg L⁻¹"),
        ("level", "4.5 ug/cm2", {"value": 4.5, "unit": "microgram per square centimeter"}),
        ("level", "1e6 cells/mL", "1000 cells/µL"),
        ("level", "120 mAh/g", "0.12 A h g⁻¹"),
        ("level", "1.5 keV", "1500 eV"),
        ("level", "37 °C", "37˚C"),
        ("level", "15 Å", "1.5 nm"),
        ("level", "2 Torr", "2000 mTorr"),
        ("level", quantity(1.5, "T"), quantity(1500, "millitesla")),
        ("level", quantity(37, "°C"), quantity(37, "C")),
        ("level", quantity(2000, "copies/mL"), quantity(2, "Copies per µL")),
        ("level", quantity(5, "ng/mg protein"), quantity(5, "µg/g protein")),
        ("title", "tumour tissue from adult mice", "tumor tissue from adult mice"),
        ("title", "lung tissue from adult mice", "frozen lung tissue from adult mice"),
        ("direction", "increased", "Increased"),
        ("direction", "increased", "http://purl.obolibrary.org/obo/PATO_0002300"),
        ("gene", "HGNC:6018", "https://identifiers.org/hgnc:6018"),
        ("gene", "lab:g1", "https://example.org/lab/g1"),
        ("published", "2017-04-18", "18 April 2017"),
        ("published", "2017-04-18", "04/18/2017"),
        ("blinded", True, "yes"),
    ],
)
def test_spellings_of_one_value(lab, slot, gold, found):
    assert same(lab, slot, gold, found)


@pytest.mark.parametrize(
    ("slot", "gold", "found"),
    [
        ("title", "3000000000", "3000000001"),
        ("title", "<0.05", "0.05"),
        ("title", "IL-6", "IL-8"),
        ("title", "CD4+", "CD4-"),
        ("title", "mM", "mm"),
        ("title", PROSE, PROSE.replace("increased", "decreased")),
        ("title", PROSE, PROSE.replace("increased", "not increased")),
        ("title", PROSE, PROSE.replace("treated", "untreated")),
        ("title", PROSE, PROSE.replace("24", "48")),
        ("title", PROSE, PROSE.replace("24 h", "24 min")),
        ("title", PROSE, PROSE.replace("mM", "mm")),
        ("title", PROSE, PROSE.replace("IL-6", "CXCL-6")),
        ("level", "5 mM", "5 mm"),
        ("level", "5 mM", "5 µM"),
        ("level", "5 mM", "5"),
        ("level", "5 mg", "5 Mg"),
        ("level", "5 %", "5 fold"),
        ("level", "5 mWh", "5 MWh"),
        ("level", quantity(5, "mT"), quantity(5, "MT")),
        ("level", quantity(5, "mM/well"), quantity(5, "mm/well")),
        ("level", quantity(37, "°C"), quantity(37, "F")),
        ("level", quantity(7, "pH"), quantity(0.007, "nH")),
        ("level", quantity(5, "ng/mg protein"), quantity(5, "µg/g tissue")),
        ("level", quantity(5, "ng/mg protein"), quantity(5, "µg/g")),
        ("level", quantity(2, "cases to controls"), quantity(2, "controls to cases")),
        ("title", "lung tissue from adult mice", "lung tissue from adult rats"),
        ("title", "study of layered oxide cathodes", "study of layered oxide anodes"),
        ("level", "5 ± 1 mM", "5 ± 2 mM"),
        ("direction", "none", None),
        ("published", "2024-02-01", "01/02/2024"),
        ("blinded", True, "no"),
    ],
)
def test_different_values(lab, slot, gold, found):
    assert not same(lab, slot, gold, found)


@pytest.mark.parametrize(
    ("settings", "gold", "near", "far"),
    [
        ({"tolerance": 0.05}, "100 mM", "0.104 M", "106 mM"),
        ({"slots": {"Study.title": {"absolute_tolerance": 2}}}, "10", "12", "12.1"),
        ({"slots": {"title": "exact"}}, "1.10", "1.10", "1.1"),
        ({"slots": {"title": "text"}}, PROSE, PROSE.upper().replace("MM", "mM"), f"{PROSE} seen"),
        ({"slots": {"title": "fuzzy"}}, "nasal airway cells", "nasal airway lining cells", "cells"),
        ({"synonyms": [["aspirin", "ASA"]]}, "Aspirin", "asa", "ibuprofen"),
    ],
)
def test_settings_move_the_border(lab, settings, gold, near, far):
    assert same(lab, "title", gold, near, **settings)
    assert not same(lab, "title", gold, far, **settings)


@pytest.mark.parametrize("nothing", [None, "", "N/A", "not reported", [], {}])
def test_what_states_nothing_is_no_fact(lab, nothing):
    result = score(Gold(data={"title": "NO"}), {"title": "NO", "gene": nothing}, lab)
    assert (result.total.correct, result.total.extracted) == (1, 1)
