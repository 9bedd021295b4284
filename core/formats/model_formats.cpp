#include "core/formats/model_formats.h"

#include "core/formats/models/cpp/cpp_header.h"
#include "core/formats/models/readers.h"
#include "core/formats/models/scxml/scxml_reader.h"

#include <QFileInfo>
#include <QObject>
#include <QRegularExpression>

namespace pathfront::inline formats {
namespace {

template <typename Test>
const ModelFormat* formatThat(const Test& test) {
    const auto found = std::ranges::find_if(modelFormats(), test);
    return found == modelFormats().end() ? nullptr : &*found;
}

const ModelFormat* formatMatchingFirst(const QString& text, QString ModelFormat::* pattern) {
    const ModelFormat* first = nullptr;
    qsizetype place = text.size();
    for (const ModelFormat& format : modelFormats()) {
        const qsizetype found = text.indexOf(QRegularExpression(format.*pattern, QRegularExpression::MultilineOption));
        if (!(format.*pattern).isEmpty() && found >= 0 && found < place) {
            first = &format;
            place = found;
        }
    }
    return first;
}

WrittenModel writeCppHeader(const SyntaxTree& /*syntax*/, const Model& model) {
    return {cppHeaderOf(model)};
}

} // namespace

std::span<const ModelFormat> modelFormats() {
    // A row of plain headings, one of which names the source state.
    constexpr const char* kHeadings = R"((?i)^(?=[\w ",;\t/\\]*+\r?$)(?=(?:[^,;\t\n]*+[,;\t]){2})(?:.*[,;\t])?[ "]*+)"
                                      R"((?:source|src|from|current|state)(?:[ _]?state| ?[/\\] ?\w++)?[ "]*+[,;\t])";
    static const std::vector<ModelFormat> formats = {
        {"efsm", "Pathfront", {"efsm"}, R"(^\h*+efsm\h++\d)"},
        {"graphwalker",
         "GraphWalker JSON",
         {"json"},
         R"(\A(?:\s|//.*+)*+\{(?:\s|//.*+)*+\x22)",
         readGraphWalker,
         writeGraphWalker},
        {"graphml", "GraphML", {"graphml"}, R"(<graphml[\s>])", readGraphMl},
        {"scxml", "SCXML", {"scxml"}, R"(<(?:\w++:)?scxml[\s>])", readScxml, writeScxml},
        {"dot", "Graphviz DOT", {"dot", "gv"}, R"((?i)^\h*+(?:strict\h++)?digraph\b)", readDot, writeDot},
        {"plantuml",
         "PlantUML",
         {"puml", "plantuml", "pu", "iuml", "wsd"},
         R"(^\h*+(?:@startuml|\[\*\]\h*+-))",
         readPlantUml,
         writePlantUml},
        {"mermaid",
         "Mermaid",
         {"mmd", "mermaid"},
         R"(^\h*+stateDiagram\b)",
         readMermaid,
         writeMermaid,
         R"(^\h*+(?:graph|flowchart)\h++(?:T[DB]|BT|LR|RL)\b)"},
        {"smc", "SMC", {"sm"}, R"(^\h*+%(?:start|class|map)\h)", readSmc, writeSmc},
        {"csv", "CSV", {"csv", "tsv"}, kHeadings, readCsv, writeCsv},
        {"slim", "SLIM", {"slim"}, R"(^\h*+(?:State|Transition):\s++\w++\h*+=)", readSlim},
        {"cpp", "C++ header", {"h", "hpp"}, {}, nullptr, writeCppHeader},
    };
    return formats;
}

QStringList sharedExtensions() {
    return {"txt", "md", "markdown", "xml"};
}

QString filePatterns(const QStringList& extensions) {
    return "*." + extensions.join(u" *.");
}

QString modelFileFilter() {
    QStringList extensions;
    QString each;
    for (const ModelFormat& format : modelFormats()) {
        if (format.isReadable()) {
            extensions << format.extensions;
            each += QStringLiteral("%1 (%2);;").arg(format.title, filePatterns(format.extensions));
        }
    }
    return QObject::tr("Models (%1);;%2All files (*)").arg(filePatterns(extensions + sharedExtensions()), each);
}

const ModelFormat* formatNamed(std::string_view name) {
    return formatThat([name](const ModelFormat& format) { return format.name == name; });
}

const ModelFormat* formatOfExtension(const QString& path) {
    return formatThat([extension = QFileInfo(path).suffix().toLower()](const ModelFormat& format) {
        return format.extensions.contains(extension);
    });
}

const ModelFormat* formatOfContent(std::string_view bytes) {
    const QString text = QString::fromUtf8(bytes.data(), std::ssize(bytes));
    const ModelFormat* format = formatMatchingFirst(text, &ModelFormat::signature);
    return format != nullptr ? format : formatMatchingFirst(text, &ModelFormat::hint);
}

} // namespace pathfront::inline formats
