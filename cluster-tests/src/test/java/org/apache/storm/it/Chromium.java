package org.apache.storm.it;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One tab of the {@code chromium} on the PATH, or of the browser that the variable CHROMIUM names. */
final class Chromium implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 120_000;

    final Page page;
    final List<String> errors = new ArrayList<>();
    final List<String> requests = new ArrayList<>();

    private final Playwright playwright;

    Chromium() throws IOException {
        String program = System.getenv().getOrDefault("CHROMIUM", "chromium");
        Path path = Path.of(Shell.run("which", program).succeeded().strip());
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        Browser browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(path)
                        .setArgs(List.of("--disable-gpu", "--disable-quic")));
        page = browser.newPage(new Browser.NewPageOptions().setViewportSize(1440, 900));
        page.setDefaultTimeout(PATIENCE_MILLIS);
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text());
            }
        });
        page.onRequest(request -> requests.add(request.url()));
    }

    /** Left in {@code target/screenshots}, for a person to look at. */
    void screenshot(String name) {
        page.screenshot(new Page.ScreenshotOptions()
                .setFullPage(true)
                .setPath(Shell.BUILD.resolve("screenshots").resolve(name + ".png")));
    }

    @Override
    public void close() {
        playwright.close();
    }
}
