package _croupier;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Just enough JSON for the grader's own compact messages. The JDK has no reader for it. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    static Object read(String text) {
        return new Json(text).value();
    }

    static Map<String, Object> object(Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) map.put((String) pairs[i], pairs[i + 1]);
        return map;
    }

    static void write(Object value, StringBuilder out) {
        if (value instanceof Map<?, ?> map) {
            out.append('{');
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (out.charAt(out.length() - 1) != '{') out.append(',');
                write(entry.getKey(), out);
                write(entry.getValue(), out.append(':'));
            }
            out.append('}');
        } else if (value instanceof List<?> list) {
            out.append('[');
            for (int i = 0; i < list.size(); i++) write(list.get(i), i > 0 ? out.append(',') : out);
            out.append(']');
        } else if (value instanceof String string) {
            out.append('"');
            for (char c : string.toCharArray()) {
                if (c >= ' ' && c != '"' && c != '\\') out.append(c);
                else out.append("\\u").append(Integer.toHexString(0x10000 + c), 1, 5);
            }
            out.append('"');
        } else {
            out.append(value);
        }
    }

    private Object value() {
        char first = text.charAt(at++);
        if (first == '"') return string();
        if (first == '[' || first == '{') {
            List<Object> items = new ArrayList<>();
            while ("]}".indexOf(text.charAt(at)) < 0) {
                items.add(value());
                if (",:".indexOf(text.charAt(at)) >= 0) at++;
            }
            at++;
            return first == '[' ? items : object(items.toArray());
        }
        int start = at - 1;
        while (at < text.length() && ",]}".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(start, at);
        if (first == 'n') return null;
        if (first == 't' || first == 'f') return first == 't';
        if (word.contains(".") || word.contains("e")) return Double.valueOf(word);
        return Long.valueOf(word);
    }

    private String string() {
        StringBuilder out = new StringBuilder();
        for (char c; (c = text.charAt(at++)) != '"'; out.append(c)) {
            if (c != '\\') continue;
            c = text.charAt(at++);
            int known = "bfnrt".indexOf(c);
            if (known >= 0) c = "\b\f\n\r\t".charAt(known);
            else if (c == 'u') c = (char) Integer.parseInt(text.substring(at, at += 4), 16);
        }
        return out.toString();
    }
}
