package _croupier;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The folder that a program runs in: its own files, its run's, and nothing left by an earlier run. */
final class Folder {
    private static final int MAX_TOLD_FILES = 100;
    private static final int MAX_TOLD_BYTES = 500_000;

    private final File root;
    private final Map<String, byte[]> original;
    private Map<String, byte[]> laidOut;

    Folder(String root, String originals) throws IOException {
        this.root = new File(root);
        original = read(new File(originals), "");
    }

    void layOut(Map<?, ?> data) throws IOException {
        empty(root);
        laidOut = new TreeMap<>(original);
        for (var file : data.entrySet()) laidOut.put((String) file.getKey(), Base64.getDecoder().decode((String) file.getValue()));
        for (var file : laidOut.entrySet()) {
            File copy = new File(root, file.getKey());
            copy.getParentFile().mkdirs();
            Files.write(copy.toPath(), file.getValue());
        }
    }

    /** The files that the run wrote or removed. */
    Map<String, Object> changes() {
        try {
            Map<String, byte[]> now = read(root, "");
            Map<String, Object> written = Json.object();
            int room = MAX_TOLD_BYTES;
            for (var file : now.entrySet()) {
                if (Arrays.equals(file.getValue(), laidOut.get(file.getKey())) || written.size() == MAX_TOLD_FILES) continue;
                byte[] data = file.getValue().length > room ? abridged(file.getValue(), room / 2) : file.getValue();
                room = Math.max(room - data.length, 0);
                written.put(file.getKey(), Base64.getEncoder().encodeToString(data));
            }
            List<String> removed = new ArrayList<>(laidOut.keySet());
            removed.removeAll(now.keySet());
            return Json.object("written", written, "removed", removed);
        } catch (IOException | NoSuchAlgorithmException unreadable) {
            return Json.object();
        }
    }

    private static byte[] abridged(byte[] data, int kept) throws NoSuchAlgorithmException {
        String digest = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(data));
        byte[] tail = ("\n\u2026 " + digest + "\n").getBytes(UTF_8);
        byte[] abridged = Arrays.copyOf(data, kept + tail.length);
        System.arraycopy(tail, 0, abridged, kept, tail.length);
        return abridged;
    }

    private static Map<String, byte[]> read(File folder, String prefix) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        for (File child : children(folder)) {
            String name = prefix + child.getName();
            if (Files.isDirectory(child.toPath(), LinkOption.NOFOLLOW_LINKS)) files.putAll(read(child, name + "/"));
            else if (Files.isRegularFile(child.toPath(), LinkOption.NOFOLLOW_LINKS)) files.put(name, Files.readAllBytes(child.toPath()));
        }
        return files;
    }

    private static void empty(File folder) throws IOException {
        for (File child : children(folder)) {
            if (Files.isDirectory(child.toPath(), LinkOption.NOFOLLOW_LINKS)) empty(child);
            Files.delete(child.toPath());
        }
    }

    private static File[] children(File folder) {
        File[] children = folder.listFiles();
        return children == null ? new File[0] : children;
    }
}
