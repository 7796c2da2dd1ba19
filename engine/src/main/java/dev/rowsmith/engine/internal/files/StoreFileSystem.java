package dev.rowsmith.engine.internal.files;

import dev.rowsmith.engine.internal.hook.FileSystemCreation;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** One bucket of a {@link Store}. It renames and deletes as HDFS does, and has no links, owners or permissions. */
@SuppressWarnings("NullAway.Init") // Hadoop calls initialize right after the constructor.
public final class StoreFileSystem extends FileSystem {
    private static final long BLOCK_SIZE = 32 << 20;

    private final RawLocalFileSystem disk = new RawLocalFileSystem();
    private Store store;
    private URI bucket;
    private Path workingDirectory;

    /** Hadoop calls this. */
    public StoreFileSystem() {
        FileSystemCreation.standInWasChosen();
    }

    static StoreFileSystem of(Store store, URI bucket) {
        StoreFileSystem files = new StoreFileSystem();
        try {
            files.initialize(bucket, OpenStores.settingsOf(store));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    @Override
    public void initialize(URI path, Configuration conf) throws IOException {
        super.initialize(path, conf);
        setConf(conf);
        store = OpenStores.require(path, conf);
        workingDirectory = new Path(path.getScheme(), path.getAuthority(), "/");
        bucket = path.getAuthority() == null
                ? workingDirectory.toUri()
                : URI.create(path.getScheme() + "://" + path.getRawAuthority());
        disk.initialize(disk.getUri(), conf);
    }

    @Override
    public URI getUri() {
        return bucket;
    }

    @Override
    public String getScheme() {
        return bucket.getScheme();
    }

    @Override
    public Path getWorkingDirectory() {
        return workingDirectory;
    }

    @Override
    public void setWorkingDirectory(Path folder) {
        workingDirectory = makeQualified(folder);
    }

    @Override
    public Path makeQualified(Path path) {
        return new OwnedPath(super.makeQualified(path).toUri(), store.id());
    }

    @Override
    public boolean exists(Path path) throws IOException {
        File file = local(path);
        if (file.exists() || store.isBucket(file.toPath())) {
            return true;
        }
        MissingPaths.failIfRead(path, store);
        return false;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        File file = local(path);
        boolean isFolder = file.isDirectory() || store.isBucket(file.toPath());
        if (!isFolder && !file.exists()) {
            throw new FileNotFoundException("No such file or directory: " + makeQualified(path));
        }
        return new FileStatus(
                isFolder ? 0 : file.length(), isFolder, 1, BLOCK_SIZE, file.lastModified(), makeQualified(path));
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        FileStatus own = getFileStatus(path);
        if (own.isFile()) {
            return new FileStatus[] {own};
        }
        String[] names = Objects.requireNonNullElse(local(path).list(), new String[0]);
        Arrays.sort(names);
        List<FileStatus> found = new ArrayList<>();
        for (String name : names) {
            try {
                // With a slash in front, a colon in the name is not taken for the end of a scheme.
                found.add(getFileStatus(Path.mergePaths(own.getPath(), new Path("/" + name))));
            } catch (FileNotFoundException e) {
                // Another task has just moved it.
            }
        }
        return found.toArray(FileStatus[]::new);
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        return disk.open(new Path(existingFile(path).toURI()), bufferSize);
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int bufferSize,
            short replication,
            long blockSize,
            Progressable progress)
            throws IOException {
        File file = local(path);
        Files.createDirectories(file.toPath().getParent());
        if (file.isDirectory() || store.isBucket(file.toPath()) || (!file.createNewFile() && !overwrite)) {
            throw new FileAlreadyExistsException(makeQualified(path) + " already exists");
        }
        return new FSDataOutputStream(new BufferedOutputStream(new FileOutputStream(file)), statistics);
    }

    @Override
    public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) throws IOException {
        File file = existingFile(path);
        return new FSDataOutputStream(
                new BufferedOutputStream(new FileOutputStream(file, true)), statistics, file.length());
    }

    @Override
    public boolean mkdirs(Path path, FsPermission permission) throws IOException {
        File folder = local(path);
        if (folder.isFile()) {
            throw new FileAlreadyExistsException(makeQualified(path) + " is a file");
        }
        Files.createDirectories(folder.toPath());
        return true;
    }

    /** The local disk would replace a file that is there, which neither HDFS nor the connectors do. */
    @Override
    public boolean rename(Path from, Path to) throws IOException {
        File source = local(from);
        File named = local(to);
        if (source.equals(named)) {
            return source.isFile();
        }
        Files.createDirectories(local(new Path("/")).toPath());
        File target = named.isDirectory() ? new File(named, source.getName()) : named;
        synchronized (StoreFileSystem.class) {
            return !target.exists() && source.renameTo(target);
        }
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        File file = local(path);
        if (!recursive && file.isDirectory() && listStatus(path).length > 0) {
            throw new PathIsNotEmptyDirectoryException(makeQualified(path).toString());
        }
        return file.exists() && FileUtil.fullyDelete(file);
    }

    @Override
    public void setTimes(Path path, long modified, long accessed) throws IOException {
        if (modified >= 0) {
            Files.setLastModifiedTime(local(getFileStatus(path).getPath()).toPath(), FileTime.fromMillis(modified));
        }
    }

    private File existingFile(Path path) throws IOException {
        if (getFileStatus(path).isDirectory()) {
            throw new FileNotFoundException(makeQualified(path) + " is a directory");
        }
        return local(path);
    }

    private File local(Path path) {
        return store.locate(makeQualified(path).toUri()).toFile();
    }
}
