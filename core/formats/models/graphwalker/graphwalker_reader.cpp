#include "core/formats/model_formats.h"
#include "core/formats/models/graphwalker/walk_model.h"
#include "core/io/json.h"
#include "core/model/input_error.h"

#include <QRegularExpression>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_map>

namespace pathfront::inline formats {
namespace {

/// The last character of the string or comment that starts at `at`; else `at`.
std::size_t endOfJsonText(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
        return std::min(text.find_first_of("\r\n", at), text.size());
    }
    if (rest.starts_with("/*")) {
        return std::min(text.find("*/", at + 2), text.size()) + 1;
    }
    if (rest.starts_with('"')) {
        for (++at; at < text.size() && text[at] != '"'; ++at) {
            at += text[at] == '\\' ? 1 : 0;
        }
    }
    return at;
}

/// The line of each opening brace of valid JSON.
std::vector<int> braceLines(std::string_view text) {
    constexpr int kMostValues = 5'000'000;
    std::vector<int> lines;
    int values = 0;
    int line = 1;
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] == '{') {
            requireDocumentWithinLimits(lines.size(), line);
            lines.push_back(line);
        } else if (text[at] == ',' && ++values > kMostValues) {
            refuseAt(line, "the document has more than " + std::to_string(kMostValues) + " values");
        }
        const std::string_view piece = text.substr(at, endOfJsonText(text, at) + 1 - at);
        line += static_cast<int>(std::ranges::count(piece, '\n'));
        at += piece.size();
    }
    return lines;
}

Json parseWalkJson(std::string_view bytes) {
    try {
        return parseJson(bytes, JsonComments::Skipped);
    } catch (const InputError& error) {
        static const QRegularExpression place(QStringLiteral("parse error at line (\\d+), column \\d+: "));
        QString cause = QString::fromUtf8(error.what());
        const int line = place.match(cause).captured(1).toInt();
        refuseAt(line, cause.remove(place).toStdString());
    }
}

class WalkJsonReader {
public:
    WalkJsonReader(std::string_view bytes, const std::vector<int>& braces) : root_(parseWalkJson(bytes)) {
        locate(root_, braces);
    }

    WalkFile read() {
        if (!root_.is_object() || !(root_.contains("models") || root_.contains("vertices"))) {
            refuseAt(1, "this is not a GraphWalker model: it has no \"models\"");
        }
        std::vector<WalkModel> models;
        // Early versions wrote one model, with no list around it.
        for (const Json* model : root_.contains("models") ? objects(root_, "models") : std::vector{&root_}) {
            models.push_back(modelOf(*model));
        }
        return {std::move(models), text(root_, "name"), std::move(remarks_)};
    }

private:
    void locate(const Json& json, const std::vector<int>& braces) {
        if (json.is_object()) {
            lines_.emplace(&json, braces[lines_.size()]);
        }
        if (json.is_structured()) {
            for (const Json& child : json) {
                locate(child, braces);
            }
        }
    }

    /// Null if there is none.
    static const Json& field(const Json& object, const char* name) {
        static const Json none;
        const auto found = object.find(name);
        return found == object.end() ? none : *found;
    }

    /// `properties` is an object, or a list of them.
    static const Json& property(const Json& object, const char* name) {
        const Json& properties = field(object, "properties");
        if (properties.is_array()) {
            for (const Json& part : properties) {
                if (part.contains(name)) {
                    return part[name];
                }
            }
        }
        return field(properties, name);
    }

    std::string textOf(const Json& value, const Json& owner, const char* name) const {
        if (value.is_structured()) {
            refuseAt(lines_.at(&owner), fmt::format("\"{}\" must hold text", name));
        }
        if (value.is_string()) {
            return value.get<std::string>();
        }
        return value.is_null() ? "" : value.dump();
    }

    std::string text(const Json& object, const char* name) const { return textOf(field(object, name), object, name); }

    /// A lone text counts as a list of one.
    std::vector<std::string> texts(const Json& object, const char* name) const {
        std::vector<std::string> found;
        for (const Json& item : field(object, name)) {
            found.push_back(textOf(item, object, name));
        }
        return found;
    }

    std::vector<const Json*> objects(const Json& object, const char* name) const {
        std::vector<const Json*> found;
        for (const Json& item : field(object, name)) {
            if (!item.is_object() || !field(object, name).is_array()) {
                refuseAt(lines_.at(&object), fmt::format("\"{}\" must be a list of objects", name));
            }
            found.push_back(&item);
        }
        return found;
    }

    WalkElement elementOf(const Json& json) const {
        const Json& blocked = property(json, "blocked");
        return {text(json, "id"),
                text(json, "name"),
                texts(json, "actions"),
                texts(json, "requirements"),
                blocked == true || blocked == "true",
                lines_.at(&json)};
    }

    WalkModel modelOf(const Json& json) {
        WalkModel model{elementOf(json), text(json, "startElementId"), {}, {}};
        for (const Json* vertex : objects(json, "vertices")) {
            requireWithinLimits(elements_++, lines_.at(vertex));
            const Json& x = property(*vertex, "x");
            const Json& y = property(*vertex, "y");
            model.vertices.push_back({elementOf(*vertex), text(*vertex, "sharedState"), false, {}});
            if (x.is_number() && y.is_number()) {
                model.vertices.back().position = Point{x.get<double>(), y.get<double>()};
            }
        }
        for (const Json* edge : objects(json, "edges")) {
            requireWithinLimits(elements_++, lines_.at(edge));
            const Json& dependency = field(*edge, "dependency");
            model.edges.push_back({elementOf(*edge),
                                   text(*edge, "sourceVertexId"),
                                   text(*edge, "targetVertexId"),
                                   text(*edge, "guard"),
                                   weightOf(text(*edge, "weight"), lines_.at(edge)),
                                   !dependency.is_null() && dependency != 0,
                                   {}});
        }
        if (const std::string generator = text(json, "generator"); !generator.empty()) {
            remarks_.push_back(
                {model.line, fmt::format("the generator {} is not used: choose a coverage criterion", generator), {}});
        }
        if (!field(json, "predefinedPathEdgeIds").empty()) {
            remarks_.push_back({model.line, "the predefined path is not kept", {}});
        }
        return model;
    }

    const Json root_;
    std::unordered_map<const Json*, int> lines_; ///< of each object
    std::size_t elements_ = 0;                   ///< vertices and edges so far
    std::vector<Remark> remarks_;
};

} // namespace

WalkFile readWalkJson(std::string_view bytes) {
    return WalkJsonReader(bytes, braceLines(bytes)).read();
}

/// All the models of a file become one chart.
template <>
ModelFormat describeFormat<struct GraphWalkerFormat>() {
    return {.name = "graphwalker",
            .title = "GraphWalker JSON",
            .extensions = {"json"},
            .signature = R"(\A(?:\s|//.*+)*+\{(?:\s|//.*+)*+\x22)",
            .read = [](std::string_view bytes) { return chartOfWalk(readWalkJson(bytes)); },
            .write = writeGraphWalker};
}

} // namespace pathfront::inline formats
