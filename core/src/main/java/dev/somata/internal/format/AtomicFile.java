package dev.somata.internal.format;

import dev.somata.check.DataException;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Random;

/** Writes a file so that it is either whole and new, or as it was before. */
public final class AtomicFile {
    private static final long PROCESS = new Random().nextLong();
    private static final Path DESCRIPTORS = Path.of("/dev/fd");
    private static final int MOST_LINKS = 40;
    private static final int BUFFER = 1 << 16;

    private AtomicFile() {}

    /** What goes into the file. */
    @FunctionalInterface
    public interface Content {
        /** Writes everything. Closing {@code out} is allowed but not needed. */
        void writeTo(OutputStream out) throws IOException;
    }

    /**
     * Writes beside {@code file}, flushes to the disk and renames. A link is followed, and an existing file keeps its
     * owner and permissions. A device, a pipe or a descriptor such as {@code /dev/stdout} is written to in place.
     */
    public static void write(Path file, Content content) {
        try {
            if (isStream(file)) {
                writeInPlace(file, content);
            } else {
                replace(target(file), content);
            }
        } catch (IOException e) {
            throw DataException.cannot("write", file, e);
        } catch (UncheckedIOException e) {
            throw DataException.cannot("write", file, Objects.requireNonNull(e.getCause()));
        }
    }

    /** Whether writing to the file adds to what is there, and replaces nothing. */
    public static boolean isStream(Path file) throws IOException {
        return descriptor(target(file)) >= 0 || (Files.exists(file) && !Files.isRegularFile(file));
    }

    public static boolean isStandardOutput(Path file) throws IOException {
        return descriptor(target(file)) == 1;
    }

    /** Where the links lead, whether or not a file is there. A descriptor's link is not followed. */
    public static Path target(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(path) && descriptor(path) < 0; links++) {
            if (links == MOST_LINKS) {
                throw new IOException("its links form a loop");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        return path;
    }

    /** The number of the open file that the path stands for, or -1. */
    private static int descriptor(Path path) throws IOException {
        String name = String.valueOf(path.getFileName());
        Path folder = path.getParent();
        return name.matches("\\d{1,9}")
                        && folder != null
                        && Files.exists(folder)
                        && Files.exists(DESCRIPTORS)
                        && folder.toRealPath().equals(DESCRIPTORS.toRealPath())
                ? Integer.parseInt(name)
                : -1;
    }

    /** Opens a file with no temporary name, for output that is read as it grows. */
    public static OutputStream openInPlace(Path file) throws IOException {
        int descriptor = descriptor(target(file));
        if (descriptor == 1 || descriptor == 2) {
            // Opened again by name, it would have a position of its own, and the shell's next write would go over ours.
            return new BufferedOutputStream(
                    new FileOutputStream(descriptor == 1 ? FileDescriptor.out : FileDescriptor.err), BUFFER) {
                @Override
                public void close() throws IOException {
                    flush();
                }
            };
        }
        return new BufferedOutputStream(
                descriptor < 0 ? Files.newOutputStream(file) : Files.newOutputStream(file, StandardOpenOption.APPEND),
                BUFFER);
    }

    private static void writeInPlace(Path file, Content content) throws IOException {
        try (OutputStream out = openInPlace(file)) {
            content.writeTo(out);
        }
    }

    private static void replace(Path file, Content content) throws IOException {
        // The JVM remembers each name that it is to delete, so a thread that saves again and again uses the same one.
        long writer = PROCESS + Objects.hash(file, Thread.currentThread());
        Path partial = file.resolveSibling(".somata-" + Long.toHexString(writer) + ".part");
        // This happens after Ctrl-C too, and only after the shutdown hooks, which may be waiting for this save.
        partial.toFile().deleteOnExit();
        try {
            if (Files.exists(file)
                    && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                createLike(Files.readAttributes(file, PosixFileAttributes.class), partial);
            } else {
                Files.createFile(partial);
            }
            writeInPlace(partial, content);
            try (RandomAccessFile written = new RandomAccessFile(partial.toFile(), "rw")) {
                written.getFD().sync();
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            syncFolder(Objects.requireNonNull(file.getParent()));
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static void createLike(PosixFileAttributes earlier, Path file) throws IOException {
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        try {
            view.setGroup(earlier.group());
            view.setOwner(earlier.owner());
        } catch (FileSystemException e) {
            // Only root may give a file away, and others only to a group of theirs.
        }
        String mode = PosixFilePermissions.toString(earlier.permissions());
        // A different group gets no more than everybody had.
        view.setPermissions(PosixFilePermissions.fromString(
                view.readAttributes().group().equals(earlier.group())
                        ? mode
                        : mode.substring(0, 3) + mode.substring(6).repeat(2)));
    }

    /** Until the folder is on the disk too, a power cut can undo the rename. */
    private static void syncFolder(Path folder) {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException e) {
            // Windows and some network file systems do not offer it.
        }
    }
}
