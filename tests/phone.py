"""A phone at the table, driven by taps as a person would."""

from playwright.sync_api import expect

from companion.rules.engine.inputs import Choice, Number, Pieces, Several, Subset, Toggle

PATIENCE = 30_000
expect.set_options(timeout=PATIENCE)


def _path(options, value):
    for option in options:
        if option.children:
            if rest := _path(option.children, value):
                return [option, *rest]
        elif option.value == str(value):
            return [option]
    return []


class Phone:
    def __init__(self, browser, address, table, host=False, **context):
        self.table = table
        self.errors = []
        settings = {"viewport": {"width": 360, "height": 740}, "reduced_motion": "reduce"}
        context = browser.new_context(base_url=address, **{**settings, **context})
        context.set_default_timeout(PATIENCE)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("console", self._note_policy_breach)
        secret = table.guests.host_secret if host else table.guests.join_secret
        context.request.get(f"/join/{secret}", max_redirects=0)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def tap(self, name, within=None):
        """Tap the button with exactly these words."""
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def start(self, kind, players, **options):
        """Set a game up on its page, and wait for it to show."""
        from companion.rules.engine.registry import find_game

        self.page.goto(f"/new/{kind}")
        expect(self.page.locator("#start")).to_be_visible()
        while (seated := self.page.locator("#players [aria-label^=Remove]")).count():
            seated.first.click()
        for name in players:
            self.page.fill("#name", name)
            self.tap("Add")
        self.fill(self.page.locator("#options"), find_game(kind).about.options, options)
        self.put_on_table("Start")

    def put_on_table(self, name):
        """Tap the button that starts or resumes a game, and agree to pause the one that runs."""
        match = self.table.session.match
        self.tap(name)
        if match and not match.record.result:
            self.tap("Change the game")
        self.page.wait_for_url("**/play")
        self.follow()

    def open_game(self):
        self.page.goto("/play")
        self.follow()

    def follow(self):
        """Wait until the page shows the table's newest revision."""
        self.page.wait_for_selector(f"#game[data-revision='{self.table.session.match.revision}']")

    def moved(self, since):
        """Wait until the page shows a revision after `since`."""
        self.page.wait_for_selector(f"#game:not([data-revision='{since}'])")

    def sit(self, seat):
        self.page.click("#seat")
        self.page.click(f"dialog [data-sit='{seat}']")
        name = "Whole table" if seat == "table" else self.table.session.match.record.players[seat]
        expect(self.page.locator("#seat")).to_have_text(name)

    def undo(self):
        before = self.table.session.match.revision
        self.page.click("#undo")
        self.moved(before)

    def form(self, action):
        """The form for this move, opened if it is folded."""
        form = self.page.locator(f"[data-form='{action}']")
        if not form.count():
            self.page.click(f"#dock [data-action='{action}']")
        return form

    def fill(self, form, fields, values):
        for field in fields:
            if isinstance(field, Pieces) or field.name not in values:
                continue
            value, box = values[field.name], form.locator(f"[data-field='{field.name}']")
            if box.is_hidden() and (unfold := form.locator("[data-extras]")).count():
                unfold.click()
            if isinstance(field, Choice):
                if box.locator(".trail.chosen").count():
                    box.locator(".trail.chosen").click()
                for option in _path(field.options, value):
                    _with_value(box, option.value).click()
            elif isinstance(field, Several | Subset):
                if isinstance(field, Subset):
                    self.tap("None", box)
                    box.locator("summary").click()
                while (pressed := box.locator("[aria-pressed=true]")).count():
                    pressed.first.click()
                for each in value:
                    _with_value(box, each).click()
            elif isinstance(field, Toggle):
                box.locator("input").set_checked(value)
            else:
                box.locator("input").fill("" if value is None else str(value))
                if isinstance(field, Number):
                    box.locator("input").blur()

    def tap_in(self, form, field, labels):
        """Tap cards or dice in, by zone name. Gives the button that sends them."""
        keys = field.kind != "cards" and len(field.zones) == 1 and len({*field.offered}) <= 10
        if not keys:
            form.locator("[data-tool=cards]").click()
        place = form if keys else self.page.locator("dialog")
        for zone, held in labels.items():
            tab = place.locator(f"button[data-zone='{zone}'][aria-pressed=false]")
            if held and tab.count():
                tab.click()
            for label in held:
                # The keys never move, and waiting to see that is most of what a tap costs.
                place.locator(f".palette [data-label='{label}']").click(force=not keys)
        return place.locator("[data-send]")

    def play(self, move):
        """Make a Move by taps, and wait until it is accepted."""
        match = self.table.session.match
        prompt = next(p for p in match.prompts(move.seat) if p.action == move.action)
        if not prompt.fields:
            self.page.click(f"#dock [data-action='{move.action}']")
        else:
            form = self.form(move.action)
            self.fill(form, prompt.fields, move.values)
            if field := prompt.pieces:
                send = self.tap_in(form, field, {zone: move.labels(zone) for zone in move.pieces})
                counts = [(len(move.labels(zone.name)), zone.expected) for zone in field.zones]
                full = all(held == expected for held, expected in counts)
                if not (full and (field.kind != "cards" or sum(held for held, _ in counts) == 1)):
                    send.click()
                if move.confirmed and not full:
                    asked = f"[data-confirm], #game:not([data-revision='{match.revision}'])"
                    if self.page.wait_for_selector(asked).get_attribute("data-confirm") is not None:
                        self.page.click("[data-confirm]")
            elif len(prompt.fields) > 1 or not isinstance(prompt.fields[0], Choice):
                form.locator("[data-send]").click()
        if prompt.confirm:
            self.page.click("dialog [data-yes]")
        self.moved(match.revision)

    def photograph(self, image, name="photo.jpg"):
        """Hand the open form a photo: a BGR image, or the bytes of a file."""
        from companion.vision.images import encode_jpeg

        data = image if isinstance(image, bytes) else encode_jpeg(image)
        photo = {"name": name, "mimeType": "image/jpeg", "buffer": data}
        with self.page.expect_response("**/api/read/photo*"):
            self.page.set_input_files(".form input[type=file]", photo)

    def correct(self, label, to):
        """The two taps that put a misread right."""
        self.page.locator(f"[data-piece='{label}']").first.click()
        self.page.click(f"dialog .palette [data-label='{to}']")

    def accessibility_faults(self):
        """What axe calls serious or critical on the page as it stands, and any sideways scroll."""
        from axe_playwright_python.sync_playwright import Axe

        found = Axe().run(self.page).response["violations"]
        faults = [
            f"{fault['id']}: {node['html'][:120]}"
            for fault in found
            if fault["impact"] in ("serious", "critical")
            for node in fault["nodes"]
        ]
        if self.page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append("the page scrolls sideways")
        return faults


def _with_value(box, value):
    return box.locator(f'[data-value="{value}"]')
