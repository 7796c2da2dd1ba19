package dev.rowsmith.engine.internal.catalog;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Folders that the catalog made for the schemas and managed tables of tests. The clean-up deletes no others. */
final class NewFolders {
    private final Configuration hadoop;
    private final Path warehouse;
    private final Map<Path, String> realParents = new LinkedHashMap<>();

    NewFolders(Configuration hadoop, Path warehouse) {
        this.hadoop = hadoop;
        this.warehouse = warehouse;
    }

    /** Whether the folder is known not to exist. */
    boolean isAbsent(Path folder) {
        try {
            return isInReach(folder) && !folder.getFileSystem(hadoop).exists(folder);
        } catch (IOException e) {
            return false;
        }
    }

    void add(Path folder) {
        if (isInReach(folder)) {
            realParents.put(folder, realParent(folder));
        }
    }

    boolean contains(Path folder) {
        return realParents.containsKey(folder);
    }

    /** A folder that someone makes later under the name of a deleted one is theirs. */
    void forgetDeleted(Path top) {
        realParents.keySet().removeIf(folder -> isWithin(folder, top) && isAbsent(folder));
    }

    void forget(Path folder) {
        realParents.remove(folder);
    }

    void forgetAll() {
        realParents.clear();
    }

    /** Hadoop removes a symbolic link without following it. Links further up the path are checked here. */
    void deleteAll() {
        try {
            for (Map.Entry<Path, String> entry : realParents.entrySet()) {
                Path folder = entry.getKey();
                if (realParent(folder).equals(entry.getValue())) {
                    folder.getFileSystem(hadoop).delete(folder, true);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot delete the files of a table that a test made", e);
        } finally {
            forgetAll();
        }
    }

    // Any other store may have been written through one session's settings, and be another place under these.
    private boolean isInReach(Path folder) {
        return isLocal(folder) || isWithin(folder, warehouse);
    }

    private static boolean isWithin(Path folder, Path top) {
        return (folder + "/").startsWith(top + "/");
    }

    private static boolean isLocal(Path folder) {
        return "file".equals(folder.toUri().getScheme());
    }

    private static String realParent(Path folder) {
        try {
            return isLocal(folder)
                    ? new File(folder.getParent().toUri().getPath()).getCanonicalPath()
                    : folder.getParent().toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
