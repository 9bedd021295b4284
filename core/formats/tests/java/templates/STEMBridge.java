// Written by Pathfront. The next export replaces this file; your part is in STEMAdapter.java.
//
// Lets Pathfront drive your adapter:
//     javac STEMBridge.java
//     pathfront-cli run MODEL TESTS --adapter 'java STEMBridge'

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.Collectors;

class STEMBridge extends PathfrontValues {
    private final String line;
    private int at;

    private STEMBridge(String line) {
        this.line = line;
    }

    public static void main(String[] unused) throws IOException {
        // What your system prints goes to standard error, and so stays out of the protocol.
        PrintStream replies = System.out;
        System.setOut(System.err);
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        STEMDriver driver = null;
        for (String line; (line = requests.readLine()) != null;) {
            Object answer;
            try {
                var request = (Map<?, ?>) new STEMBridge(line).read();
                Reply reply;
                if (request.containsKey("reset")) {
                    driver = new STEMDriver();
                    driver.listener = output -> write(replies, fields("event", output));
                    reply = driver.reset();
                } else {
                    var arguments = (Map<?, ?>) request.get("args");
                    reply = driver.send((String) request.get("input"), arguments.values().toArray());
                }
                answer = fields("outputs", reply.outputs(), "state", reply.state());
            } catch (Exception | AssertionError error) {
                error.printStackTrace();
                answer = fields("error", error.toString());
            }
            write(replies, answer);
        }
        System.exit(0);
    }

    private static synchronized void write(PrintStream replies, Object message) {
        replies.println(json(message));
        replies.flush();
    }

    private boolean nextIs(String characters) {
        return characters.indexOf(line.charAt(at)) >= 0;
    }

    private Object read() {
        while (nextIs(" ,:")) {
            at++;
        }
        int start = at++;
        char first = line.charAt(start);
        if (first == '"') {
            return readString();
        }
        if (first == '[' || first == '{') {
            List<Object> items = new ArrayList<>();
            while (!nextIs("]}")) {
                items.add(read());
            }
            at++;
            return first == '[' ? items : fields(items.toArray());
        }
        while (!nextIs(",]}")) {
            at++;
        }
        String word = line.substring(start, at);
        if (Character.isLetter(first)) {
            return first == 'n' ? null : Boolean.valueOf(word);
        }
        return word.matches("-?[0-9]+") ? (Object) Long.valueOf(word) : (Object) Double.valueOf(word);
    }

    private String readString() {
        var text = new StringBuilder();
        for (char c; (c = line.charAt(at++)) != '"'; text.append(c)) {
            if (c != '\\') {
                continue;
            }
            c = line.charAt(at++);
            if (c == 'u') {
                c = (char) Integer.parseInt(line.substring(at, at + 4), 16);
                at += 4;
            } else if ("bfnrt".indexOf(c) >= 0) {
                c = "\b\f\n\r\t".charAt("bfnrt".indexOf(c));
            }
        }
        return text.toString();
    }

    private static String json(Object value) {
        if (value instanceof Output given) {
            return json(fields("name", given.name(), "args", given.arguments()));
        }
        if (value instanceof List<?> items) {
            return items.stream().map(item -> json(item)).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return map.keySet().stream().map(key -> json(key.toString()) + ":" + json(map.get(key)))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value == null || value instanceof Boolean || value instanceof Number n && Double.isFinite(n.doubleValue())) {
            return String.valueOf(value);
        }
        var text = new StringBuilder();
        for (char c : value.toString().toCharArray()) {
            text.append(c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
        }
        return '"' + text.toString() + '"';
    }
}
