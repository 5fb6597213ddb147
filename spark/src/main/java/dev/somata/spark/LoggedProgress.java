package dev.somata.spark;

import dev.somata.run.Progress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports to the driver's log: steps as information, and notices as warnings. */
public final class LoggedProgress implements Progress {
    private static final Logger LOG = LoggerFactory.getLogger("dev.somata");

    @Override
    public void advanced(String stage, long done, long total) {
        LOG.info("{}: {} of {}", stage, done, total);
    }

    @Override
    public void notice(String message) {
        LOG.warn(message);
    }
}
