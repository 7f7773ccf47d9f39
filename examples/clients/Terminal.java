import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A Wardbell terminal in Java 17, with Gson.
 *
 * <p>Set WARDBELL_URL, WARDBELL_LICENSE, WARDBELL_MAC and WARDBELL_LINE, then:
 *
 * <pre>
 * java -cp gson.jar Terminal.java unread
 * java -cp gson.jar Terminal.java acknowledge ALERT_ID SEQ
 * java -cp gson.jar Terminal.java follow
 * </pre>
 */
public class Terminal {
  static final int SILENCE_MS = 40_000;
  static final String NOTICE = "alertId seq event level summary patient { bedNo }";
  static final Gson JSON = new Gson();
  static final PrintStream OUT = new PrintStream(System.out, true, UTF_8);

  record Patient(String bedNo) {}

  record Notice(String alertId, int seq, String event, String level, String summary, Patient patient) {}

  static Integer cursor = null;

  public static void main(String[] args) throws Exception {
    switch (args.length == 0 ? "" : args[0]) {
      case "unread" -> unread();
      case "acknowledge" -> acknowledge(args[1], Integer.parseInt(args[2]));
      case "follow" -> follow();
      default -> throw new IllegalArgumentException("Say unread, acknowledge ALERT_ID SEQ, or follow.");
    }
  }

  static void unread() throws IOException {
    var query = "{ unreadNotices(first: 200) { nodes { " + NOTICE + " } } }";
    show(request(query, Map.of(), getToken()).getAsJsonObject("unreadNotices").getAsJsonArray("nodes"));
  }

  static void acknowledge(String alertId, int seq) throws IOException {
    var query = "mutation ($id: ID!, $seq: Int!) { acknowledgeAlert(id: $id, seenSeq: $seq) { state } }";
    var data = request(query, Map.of("id", alertId, "seq", seq), getToken());
    OUT.println(data.getAsJsonObject("acknowledgeAlert").get("state").getAsString());
  }

  static void follow() throws InterruptedException {
    while (true) {
      try {
        readFeed(getToken());
      } catch (IOException | RuntimeException error) {
        System.err.println(error);
      }
      OUT.println("OFFLINE");
      Thread.sleep(1000 + (long) (Math.random() * 2000));
    }
  }

  static void readFeed(String token) throws IOException {
    var query = "subscription ($after: Int) { feed(afterSeq: $after) { type cursor notices { " + NOTICE + " } } }";
    try (var stream = post(query, Collections.singletonMap("after", cursor), token, "text/event-stream")) {
      long heardAt = System.currentTimeMillis();
      for (String line; (line = stream.readLine()) != null; ) {
        if (line.startsWith("data: {")) {
          heardAt = System.currentTimeMillis();
          var event = dataOf(line.substring("data:".length())).getAsJsonObject("feed");
          if (event.get("type").getAsString().equals("SNAPSHOT")) OUT.println("SNAPSHOT");
          show(event.getAsJsonArray("notices"));
          cursor = event.get("cursor").getAsInt();
          request("mutation ($cursor: Int!) { confirmDelivery(cursor: $cursor) }", Map.of("cursor", cursor), token);
        } else if (System.currentTimeMillis() - heardAt > SILENCE_MS) {
          return; // Keep-alive comments show that the link is up, not that the feed is.
        }
      }
    }
  }

  static void show(JsonArray notices) {
    for (var notice : JSON.fromJson(notices, Notice[].class)) {
      var bed = notice.patient == null || notice.patient.bedNo == null ? "-" : notice.patient.bedNo;
      OUT.printf("%s %d %s %s %s %s%n", notice.alertId, notice.seq, notice.event, notice.level, bed, notice.summary);
    }
  }

  static String getToken() throws IOException {
    var query = """
        mutation ($license: String!, $mac: String!, $line: String!) {
          issueTerminalToken(license: $license, mac: $mac, productLine: $line) { token }
        }""";
    var licence = Map.of(
        "license", System.getenv("WARDBELL_LICENSE"),
        "mac", System.getenv("WARDBELL_MAC"),
        "line", System.getenv("WARDBELL_LINE"));
    return request(query, licence, null).getAsJsonObject("issueTerminalToken").get("token").getAsString();
  }

  static JsonObject request(String query, Map<String, ?> variables, String token) throws IOException {
    try (var answer = post(query, variables, token, "application/json")) {
      return dataOf(answer.lines().collect(Collectors.joining()));
    }
  }

  static JsonObject dataOf(String text) throws IOException {
    var answer = JSON.fromJson(text, JsonObject.class);
    if (answer.has("errors")) throw new IOException(answer.get("errors").toString());
    return answer.getAsJsonObject("data");
  }

  // HttpURLConnection, because the newer HttpClient cannot time out a stream that has gone silent.
  static BufferedReader post(String query, Map<String, ?> variables, String token, String accept) throws IOException {
    var http = (HttpURLConnection) URI.create(System.getenv("WARDBELL_URL")).toURL().openConnection();
    http.setConnectTimeout(SILENCE_MS);
    http.setReadTimeout(SILENCE_MS);
    http.setRequestProperty("Content-Type", "application/json");
    http.setRequestProperty("Accept", accept);
    if (token != null) http.setRequestProperty("Authorization", "Bearer " + token);
    http.setDoOutput(true);
    http.getOutputStream().write(JSON.toJson(Map.of("query", query, "variables", variables)).getBytes(UTF_8));
    if (http.getResponseCode() >= 400 && http.getErrorStream() != null) {
      throw new IOException(new String(http.getErrorStream().readAllBytes(), UTF_8));
    }
    return new BufferedReader(new InputStreamReader(http.getInputStream(), UTF_8));
  }
}
