package dev.rowsmith.engine.internal.files;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.InvalidPathException;
import org.apache.hadoop.fs.Path;

/** A {@link StoreFileSystem} for Hadoop's {@code FileContext}, through which checkpoints are written. */
public final class StoreFileContext extends DelegateToFileSystem {
    /** Hadoop calls this. Its own code takes a bucket's name for a host's, so it is not shown one. */
    public StoreFileContext(URI path, Configuration conf) throws IOException, URISyntaxException {
        super(new URI(path.getScheme() + ":///"), new StoreFileSystem(), conf, path.getScheme(), false);
        fsImpl.initialize(path, conf);
    }

    @Override
    public URI getUri() {
        return fsImpl.getUri();
    }

    @Override
    public void checkPath(Path path) {
        try {
            fsImpl.makeQualified(path);
        } catch (IllegalArgumentException e) {
            // FileContext then opens the file system that the path belongs to.
            throw new InvalidPathException(path.toString(), String.valueOf(e.getMessage()));
        }
    }
}
