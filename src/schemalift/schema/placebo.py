"""A made-up schema of a heritage railway, whose text has nothing to say about any paper."""

from itertools import cycle, islice

from schemalift.schema.model import Class, Enum, EnumValue, Range, Schema, Slot

_THINGS = {
    "Carriage": "A vehicle in which passengers sit, coupled to others to make up a train.",
    "SignalBox": "A cabin from which the points and signals of one stretch of line are worked.",
    "Platform": "A raised walkway beside the track where passengers board and alight.",
    "Footbridge": "A span that lets people on foot cross above the running lines.",
    "Turntable": "A rotating deck on which an engine is turned to face the other way.",
    "WaitingRoom": "A sheltered room with benches, open to anyone who holds a ticket.",
    "Siding": "A short track off the main line, where wagons stand between journeys.",
    "BookingOffice": "The counter at which tickets, platform passes and guide books are sold.",
    "Viaduct": "A row of arches that carries the line over a valley.",
    "LuggageVan": "A closed wagon for trunks, bicycles, prams and parcels.",
    "EngineShed": "The building where engines are housed, cleaned and oiled overnight.",
}
_DISTRICTS = ("", "Harbour", "Moorland", "Quarry", "Orchard", "Abbey", "Lakeside", "Summit")
_SLOTS = (
    ("plaque_wording", "string", "The words cast on the plaque that is fixed to the {}."),
    ("livery", "Livery", "The colours in which the {} was last painted."),
    ("opening_day", "date", "The day on which the {} first came into public use."),
    ("lamp_count", "integer", "How many oil lamps hang in or around the {}."),
    ("keyholder", "string", "The volunteer who unlocks the {} on running days."),
    ("wheelchair_ramp", "boolean", "Whether a ramp is kept ready beside the {}."),
    ("nearest_milepost", "float", "The milepost closest to the {}, counted from the terminus."),
    ("postcard_caption", "string", "What the souvenir postcard of the {} says on its back."),
    ("joinery_firm", "string", "The workshop that made the doors and frames of the {}."),
    ("repaint_due", "date", "When the committee expects the {} to need a fresh coat."),
    ("noticeboard_posters", "string", "The excursion posters on show at the {} this season."),
    ("bunting_length", "float", "The yards of bunting needed to dress the {} for a gala."),
    ("guide_book_page", "integer", "Where the visitors' guide first mentions the {}."),
)
_LIVERIES = ("crimson_lake", "chocolate_and_cream", "apple_green", "varnished_teak")


def unrelated_schema(size: int) -> Schema:
    """The same `size` classes every time, and the first of them alike for every size."""
    classes = [_class(number) for number in range(size)]
    slots = {
        f"stop_{number}": Slot(
            name=f"stop_{number}", ranges=(Range(name=cls.name, kind="object"),), inlined=True
        )
        for number, cls in enumerate(classes, 1)
    }
    liveries = tuple(EnumValue(text=text) for text in _LIVERIES)
    return Schema(
        name="railway",
        language="linkml",
        root="Railway",
        classes={cls.name: cls for cls in (*classes, Class(name="Railway", slots=slots))},
        enums={"Livery": Enum(name="Livery", values=liveries)},
    )


def _class(number: int) -> Class:
    lap, place = divmod(number, len(_THINGS))
    branch, district = divmod(lap, len(_DISTRICTS))
    thing, description = list(_THINGS.items())[place]
    spoken = "".join(f" {letter.lower()}" if letter.isupper() else letter for letter in thing)
    start = number * 5 % len(_SLOTS)
    slots = [
        Slot(
            name=name,
            ranges=(Range(name=range_name, kind="text"),),
            description=text.format(spoken.strip()),
        )
        for name, range_name, text in islice(cycle(_SLOTS), start, start + 5 + number % 7)
    ]
    return Class(
        name=f"{_DISTRICTS[district]}{thing}{branch or ''}",
        description=description,
        slots={slot.name: slot for slot in slots},
    )
