"""Firefox and WebKit, started and used as a person does."""

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browsers.desktop import TIMEOUT_SECONDS, program
from e2e.driving import SETTLED
from e2e.tour import texts

PRINTED = "output.pdf"  # GTK's own choice of name
NOTE_ERRORS = """
  window.errors = [];
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, (event) => window.errors.push(
      `${kind}: ${event.message ?? event.reason ?? event.blockedURI}`));
  }
"""


class Browser:
    """`page` is the address of the built page."""

    def __init__(self, desktop, page):
        self.desktop, self.page = desktop, page
        self.start()

    def start(self):
        self.driver = self.new_driver()
        self.driver.command_executor.client_config.timeout = 2 * TIMEOUT_SECONDS
        self.driver.set_script_timeout(TIMEOUT_SECONDS)
        self.driver.implicitly_wait(TIMEOUT_SECONDS)
        self.driver.set_window_rect(0, 0, 1280, 1000)

    def load(self):
        self.driver.get(self.page)
        self.driver.execute_script(NOTE_ERRORS)
        self.settle()

    def errors(self):
        return self.driver.execute_script("return window.errors ?? []")

    def evaluate(self, function, argument=None):
        """As Playwright's: calls the function in the page, and waits for what it promises."""
        script = f"""const [argument, done] = arguments;
          (async () => ({function})(argument))().then(
            (value) => done({{ value: value ?? null }}),
            (error) => done({{ error: `${{error}}` }}));"""
        outcome = self.driver.execute_async_script(script, argument)
        assert "error" not in outcome, outcome["error"]
        return outcome["value"]

    def settle(self):
        self.evaluate(SETTLED)

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, TIMEOUT_SECONDS, poll_frequency=0.05)
        return wait.until(lambda _: condition(), f"waited for {what}")

    def expect(self, selector, words):
        self.until(lambda: words in "".join(texts(self, selector)), f"“{words}” in {selector}")
        self.settle()

    def click(self, tag, name):
        found = self.driver.find_element(By.XPATH, f"//{tag}[normalize-space() = '{name}']")
        # A driver scrolls only to the edge, which is under the page's header.
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", found)
        found.click()

    def press(self, button):
        self.click("button", button)
        self.settle()

    def field(self, label):
        return self.driver.find_element(By.XPATH, f"//*[@id = //label[. = '{label}']/@for]")

    def type_in(self, label, text):
        self.field(label).clear()
        self.field(label).send_keys(text.replace("\n", Keys.ENTER))

    def control(self, key):
        keys = ActionChains(self.driver)
        keys.key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def pick(self, path):
        self.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(path))

    def downloaded(self, button, ending):
        """The file is moved aside, so that the next is not given another name."""
        home = self.desktop.home
        self.press(button)

        def arrived():
            is_writing = any(path.suffix in (".part", ".wkdownload") for path in home.iterdir())
            return not is_writing and [one for one in home.glob(f"*{ending}") if one.stat().st_size]

        [file] = self.until(arrived, f"a download from {button}")
        return file.replace(home.parent / file.name)

    def printed(self):
        file = self.desktop.home / PRINTED
        self.until(lambda: file.exists() and b"%%EOF" in file.read_bytes()[-16:], "the PDF")
        return file.replace(self.desktop.home.parent / PRINTED)


class Firefox(Browser):
    def new_driver(self):
        home = self.desktop.home
        (home / "profile").mkdir(exist_ok=True)
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox", "firefox-esr")
        options.add_argument("--profile")
        options.add_argument(str(home / "profile"))
        for name, value in {
            "browser.download.folderList": 2,
            "browser.download.dir": str(home),
            "browser.download.alwaysOpenPanel": False,
            "print.always_print_silent": True,
            "print_printer": "Mozilla Save to PDF",
            "print.printer_Mozilla_Save_to_PDF.print_to_file": True,
            "print.printer_Mozilla_Save_to_PDF.print_to_filename": str(home / PRINTED),
        }.items():
            options.set_preference(name, value)
        service = webdriver.FirefoxService(program("geckodriver"), env=self.desktop.environment)
        return webdriver.Firefox(options, service)

    def restart(self):
        self.driver.quit()
        self.start()

    def print_page(self):
        self.desktop.press("Mozilla Firefox", "ctrl+p")
        return self.printed()


class WebKit(Browser):
    def new_driver(self):
        options = webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(
            program("WebKitWebDriver"),
            env=self.desktop.environment,
            popen_kw={"cwd": self.desktop.home},
        )
        return webdriver.WebKitGTK(options, service)

    def restart(self):
        """A driven WebKit forgets its store when it ends, so it only leaves the page."""
        self.driver.get("about:blank")

    def print_page(self):
        self.desktop.press("Automation", "ctrl+p")
        self.desktop.press("^Print$", "Tab Down Home space")  # to a file, the only printer
        return self.printed()
