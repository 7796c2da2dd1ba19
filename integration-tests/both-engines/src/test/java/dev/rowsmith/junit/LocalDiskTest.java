package dev.rowsmith.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowsmith.engine.internal.profile.LocalDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.local.LocalFs;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The profile's local file system leaves on disk what Hadoop's own leaves. */
@DisabledOnOs(OS.WINDOWS)
class LocalDiskTest {
    @Test
    void makesTheSameFilesWithTheSamePermissions(@TempDir java.nio.file.Path folder) throws IOException {
        List<String> stock = work(folder.resolve("stock"), LocalFileSystem.class, LocalFs.class);

        assertThat(work(folder.resolve("own"), LocalDisk.class, LocalDisk.ForFileContext.class))
                .isEqualTo(stock)
                .contains("private rwx------", "private/moved rw-r-----", "private/.moved.crc rw-r-----");
    }

    private static List<String> work(java.nio.file.Path top, Class<?> files, Class<?> context) throws IOException {
        Configuration conf = new Configuration();
        conf.set("fs.file.impl", files.getName());
        conf.set("fs.AbstractFileSystem.file.impl", context.getName());
        Path root = new Path(top.toUri());
        try (FileSystem disk = FileSystem.newInstance(root.toUri(), conf)) {
            disk.mkdirs(new Path(root, "private"), new FsPermission("700"));
            disk.mkdirs(new Path(root, "sticky"), new FsPermission("1777"));
            disk.create(new Path(root, "file")).close();
            disk.setPermission(new Path(root, "file"), new FsPermission("640"));
        }
        FileContext.getFileContext(root.toUri(), conf).rename(new Path(root, "file"), new Path(root, "private/moved"));
        List<String> found = new ArrayList<>();
        try (Stream<java.nio.file.Path> all = Files.walk(top)) {
            for (java.nio.file.Path each : all.sorted().toList()) {
                found.add(top.relativize(each) + " "
                        + PosixFilePermissions.toString(Files.getPosixFilePermissions(each)));
            }
        }
        return found;
    }
}
