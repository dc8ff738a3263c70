package org.smallbatch.data.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;
import org.smallbatch.base.InputException;
import org.smallbatch.data.text.Origin;

/** Parquet, through DuckDB. Only this class loads it, so other files never wait for it. */
final class ParquetRows implements RowSource {
    private final Origin origin;
    private final Connection database;
    private final ResultSet rows;
    private final List<String> names = new ArrayList<>();

    /** For each column, the names of its class numbers, which Hugging Face keeps in the file's metadata. */
    private final List<JsonNode> classes = new ArrayList<>();

    private long number;

    ParquetRows(Path file) {
        origin = Origin.rows(file.toString());
        // DuckDB reads a path as a pattern.
        String path = file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
        Properties options = new Properties();
        options.putAll(Map.of(
                "autoinstall_known_extensions",
                "false",
                "autoload_known_extensions",
                "false",
                "jdbc_stream_results",
                "true",
                "threads",
                "1"));
        try {
            database = DriverManager.getConnection("jdbc:duckdb:", options);
        } catch (SQLException fault) {
            throw unreadable(fault);
        }
        try {
            ResultSet metadata =
                    query("SELECT decode(value) FROM parquet_kv_metadata(?) WHERE key = 'huggingface'", path);
            JsonNode features = Cells.structure(metadata.next() ? metadata.getString(1) : "")
                    .orElse(MissingNode.getInstance())
                    .at("/info/features");
            metadata.close();
            rows = query("SELECT * FROM read_parquet(?, hive_partitioning = false)", path);
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                String name = rows.getMetaData().getColumnName(column);
                names.add(name);
                classes.add(features.path(name).findPath("names"));
            }
        } catch (SQLException fault) {
            close();
            throw unreadable(fault);
        }
    }

    private ResultSet query(String sql, String path) throws SQLException {
        PreparedStatement statement = database.prepareStatement(sql);
        statement.setString(1, path);
        return statement.executeQuery();
    }

    @Override
    public Origin origin() {
        return origin;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public @Nullable Row next() {
        try {
            if (!rows.next()) {
                return null;
            }
            List<String> cells = new ArrayList<>();
            for (int column = 0; column < names.size(); column++) {
                cells.add(Cells.of(json(rows.getObject(column + 1), classes.get(column))));
            }
            return new Row(++number, cells);
        } catch (SQLException fault) {
            throw unreadable(fault);
        }
    }

    private static JsonNode json(@Nullable Object value, JsonNode classes) throws SQLException {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value instanceof Array list) {
            ArrayNode items = nodes.arrayNode();
            for (Object item : (Object[]) list.getArray()) {
                items.add(json(item, classes));
            }
            return items;
        }
        if (value instanceof DuckDBStruct struct) {
            ObjectNode fields = nodes.objectNode();
            for (Map.Entry<String, Object> field : struct.getMap().entrySet()) {
                fields.set(field.getKey(), json(field.getValue(), MissingNode.getInstance()));
            }
            return fields;
        }
        if (value instanceof Blob bytes) {
            // Some writers do not mark their strings as such.
            return nodes.textNode(new String(bytes.getBytes(1, (int) bytes.length()), StandardCharsets.UTF_8));
        }
        if (value instanceof Number index && classes.isArray()) {
            return classes.path(index.intValue());
        }
        if (value instanceof Double real) {
            return nodes.numberNode(real);
        }
        return value == null ? nodes.nullNode() : nodes.textNode(value.toString());
    }

    private InputException unreadable(SQLException fault) {
        return new InputException(
                origin.name() + " cannot be read as Parquet: "
                        + String.valueOf(fault.getMessage())
                                .lines()
                                .findFirst()
                                .orElse("")
                                .replaceFirst("^.*Error: ", ""),
                fault);
    }

    @Override
    public void close() {
        try {
            database.close();
        } catch (SQLException fault) {
            throw unreadable(fault);
        }
    }
}
