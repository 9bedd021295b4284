#include "core/formats/import/label.h"
#include "core/formats/import/scanning.h"
#include "core/formats/model_formats.h"
#include "core/formats/models/graphwalker/walk_model.h"

#include <fmt/format.h>

#include <QHash>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include <set>

namespace pathfront::inline formats {
namespace {

/// A label of a yEd drawing, from which GraphWalker's keywords are taken out one by one.
class KeywordLabel {
public:
    explicit KeywordLabel(const QString& label) : text_(label), masked_(maskedScript(label)) {
        for (qsizetype at = 0; at < text_.size(); ++at) {
            text_[at] = masked_[at] == u' ' ? QChar(u' ') : text_[at];
        }
    }

    /// Blanks each match, and gives its first group.
    QStringList take(const QRegularExpression& keyword) {
        QStringList values;
        const QString searched = masked_;
        for (const QRegularExpressionMatch& match : keyword.globalMatch(searched)) {
            values.append(text_.mid(match.capturedStart(1), match.capturedLength(1)).trimmed());
            for (QString* text : {&text_, &masked_}) {
                std::fill_n(text->begin() + match.capturedStart(), match.capturedLength(), u' ');
            }
        }
        return values;
    }

    void takeCommonKeywords(WalkElement& element) {
        static const QRegularExpression blocked(QStringLiteral(R"(\b(BLOCKED)\b)"));
        static const QRegularExpression requirements(QStringLiteral(R"(\bREQTAG\s*[=:]((?:,\s*|[^\n\[])*+))"));
        element.blocked = !take(blocked).isEmpty();
        for (QString tag : take(requirements).join(u',').split(u',', Qt::SkipEmptyParts)) {
            element.requirements.push_back(tag.remove(u'"').trimmed().toStdString());
        }
    }

    std::string rest() const { return text_.trimmed().toStdString(); }

private:
    QString text_;
    QString masked_;
};

/// What follows `INIT:` is added to the model's actions.
void readVertexLabel(const QString& label, WalkVertex& vertex, WalkModel& model) {
    static const QRegularExpression shared(QStringLiteral(R"(\bSHARED\s*:\s*(\S+))"));
    static const QRegularExpression init(QStringLiteral(R"(\bINIT\s*:([\s\S]*;|.*))"));
    static const QRegularExpression action(QStringLiteral(R"(/([\s\S]*;))"));
    KeywordLabel parts(label);
    vertex.sharedState = parts.take(shared).value(0).toStdString();
    parts.takeCommonKeywords(vertex);
    for (const QString& code : parts.take(init)) {
        model.actions.push_back(code.toStdString());
    }
    for (const QString& code : parts.take(action)) {
        vertex.actions.push_back(code.toStdString());
    }
    vertex.name = onOneLine(parts.rest());
}

void readEdgeLabel(const QString& label, WalkEdge& edge) {
    // At the start of a line or after a label's other parts, but not as a statement or a comparison.
    static const auto setting = [](const char* name) {
        return QRegularExpression(QStringLiteral(R"(\b%1\s*=\s*([\d.]++)(?!\s*[-+*;\]&|)]))").arg(QLatin1String(name)),
                                  QRegularExpression::CaseInsensitiveOption);
    };
    static const QRegularExpression weight = setting("weight");
    static const QRegularExpression dependency = setting("dependency");
    KeywordLabel parts(label);
    edge.weight = weightOf(parts.take(weight).value(0).toStdString(), edge.line);
    edge.hasDependency = !parts.take(dependency).isEmpty();
    parts.takeCommonKeywords(edge);
    TransitionLabel rest = parseLabel(parts.rest(), edge.line);
    edge.name = rest.event;
    edge.parameters = std::move(rest.parameters);
    edge.guard = rest.guard;
    edge.actions = {rest.action};
}

/// A node or an edge.
struct GraphMlItem {
    QXmlStreamAttributes attributes;
    QHash<QString, QString> data; ///< by the key's name, in lower case
    QStringList labels;           ///< yEd's
    std::optional<Point> centre;
    bool isGroup = false;
    bool isNote = false;
    int line = 0;

    std::string attribute(const char* name) const {
        return attributes.value(QLatin1String(name)).toString().toStdString();
    }

    QString datum(std::initializer_list<const char*> names) const {
        for (const char* name : names) {
            if (QString value = data.value(QLatin1String(name)).trimmed(); !value.isEmpty()) {
                return value;
            }
        }
        return {};
    }

    QString label() const {
        return labels.isEmpty() ? datum({"label", "name", "event", "input", "trigger", "text"}) : labels.join(u'\n');
    }
};

class GraphMlReader {
public:
    explicit GraphMlReader(std::string_view bytes) : xml_(QByteArrayView(bytes).toByteArray()) {}

    WalkFile read() {
        while (!xml_.atEnd() && !xml_.isStartElement()) {
            if (xml_.readNext() == QXmlStreamReader::DTD && !xml_.entityDeclarations().isEmpty()) {
                refuseAt(line(), "XML entities are not read");
            }
        }
        if (xml_.isStartElement() && xml_.name() != u"graphml") {
            refuseAt(line(),
                     fmt::format("this is not GraphML: it starts with <{}>", xml_.name().toString().toStdString()));
        }
        model_.line = line();
        GraphMlItem document;
        readChildren(document, 0);
        while (!xml_.atEnd()) {
            xml_.readNext();
        }
        if (xml_.hasError()) {
            refuseAt(line(), "not valid XML: " + xml_.errorString().toStdString());
        }
        addVertices();
        addEdges();
        return {{std::move(model_)}, {}, std::move(remarks_)};
    }

private:
    int line() const { return static_cast<int>(xml_.lineNumber()); }

    QString attribute(const char* name) const { return xml_.attributes().value(QLatin1String(name)).toString(); }

    void readChildren(GraphMlItem& owner, int depth) {
        requireNestingWithinLimits(depth, "elements", line());
        while (xml_.readNextStartElement()) {
            readElement(owner, depth + 1);
        }
    }

    void readElement(GraphMlItem& owner, int depth) {
        const QString name = xml_.name().toString();
        if (name == u"node" || name == u"edge") {
            requireWithinLimits(nodes_.size() + edges_.size(), line());
            GraphMlItem item;
            item.attributes = xml_.attributes();
            item.line = line();
            readChildren(item, depth);
            (name == u"node" ? nodes_ : edges_).push_back(std::move(item));
        } else if (name == u"NodeLabel" || name == u"EdgeLabel" || name == u"Label.Text") {
            const QString text = xml_.readElementText(QXmlStreamReader::SkipChildElements).trimmed();
            if (!text.isEmpty()) {
                owner.labels.append(text);
            }
        } else if (const QString key = keys_.value(attribute("key")); name == u"data" && !key.isEmpty()) {
            owner.data[key] = xml_.readElementText(QXmlStreamReader::SkipChildElements);
        } else {
            notice(name, owner);
            readChildren(owner, depth);
        }
    }

    /// Takes what an element's own attributes say.
    void notice(const QString& name, GraphMlItem& owner) {
        const auto number = [&](const char* key) { return attribute(key).toDouble(); };
        // A key without a type holds a string, unless it is one of yEd's, whose data are elements.
        if (name == u"key" && (!attribute("attr.type").isEmpty() || attribute("y:attr.uri").isEmpty())) {
            keys_[attribute("id")] = attribute("attr.name").toLower();
        } else if (name == u"graph") {
            owner.isGroup = true;
            undirected_ = undirected_ || attribute("edgedefault") == u"undirected";
        } else if (name == u"Geometry") {
            owner.centre = Point{number("x") + number("width") / 2, number("y") + number("height") / 2};
        } else if (name == u"RectD" && !owner.centre) { // yEd Live
            owner.centre = Point{number("X") + number("Width") / 2, number("Y") + number("Height") / 2};
        } else if (name == u"UMLNoteNode") {
            owner.isNote = true;
        } else if (name == u"Label" && !attribute("Text").isEmpty()) {
            owner.labels.append(attribute("Text"));
        } else if (name == u"hyperedge" || name == u"locator") {
            refuseAt(line(), fmt::format("<{}> cannot be part of a state machine", name.toStdString()));
        }
    }

    void addVertices() {
        std::set<std::string> joined;
        for (const GraphMlItem& edge : edges_) {
            joined.insert({edge.attribute("source"), edge.attribute("target")});
        }
        for (const GraphMlItem& node : nodes_) {
            if (node.isNote) {
                notes_.insert(node.attribute("id"));
            } else if (!node.isGroup || joined.contains(node.attribute("id"))) {
                addVertex(node);
            }
        }
    }

    void addVertex(const GraphMlItem& node) {
        WalkVertex vertex;
        vertex.id = node.attribute("id");
        vertex.line = node.line;
        vertex.position = node.centre;
        if (node.data.contains(QStringLiteral("x")) && node.data.contains(QStringLiteral("y"))) {
            vertex.position = Point{node.datum({"x"}).toDouble(), node.datum({"y"}).toDouble()};
        }
        readVertexLabel(node.label(), vertex, model_);
        vertex.isPseudoState = qstricmp(vertex.name.c_str(), "start") == 0;
        const QString mark = node.datum({"initial", "start"}).toLower();
        if (model_.start.empty() && (vertex.isPseudoState || mark == u"true" || mark == u"1")) {
            model_.start = vertex.id;
        }
        if (node.isGroup) {
            remarks_.push_back({node.line, "a group with edges of its own is a state beside its members", vertex.name});
        }
        model_.vertices.push_back(std::move(vertex));
    }

    void addEdges() {
        for (const GraphMlItem& item : edges_) {
            WalkEdge edge;
            edge.id = item.attribute("id");
            edge.source = item.attribute("source");
            edge.target = item.attribute("target");
            edge.line = item.line;
            if (notes_.contains(edge.source) || notes_.contains(edge.target)) {
                continue;
            }
            if (edge.id.empty()) {
                edge.id = fmt::format("e{}", model_.edges.size());
            }
            readEdgeLabel(item.label(), edge);
            if (const QString guard = item.datum({"guard", "condition"}); !guard.isEmpty()) {
                edge.guard = edge.guard.empty() ? guard.toStdString()
                                                : fmt::format("({}) && ({})", edge.guard, guard.toStdString());
            }
            edge.actions.push_back(item.datum({"action", "actions", "output"}).toStdString());
            model_.edges.push_back(edge);
            const std::string directed = item.attribute("directed");
            if (edge.source != edge.target && (directed.empty() ? undirected_ : directed == "false")) {
                remarks_.push_back({edge.line, "an edge with no direction is taken both ways", {}});
                std::swap(edge.source, edge.target);
                model_.edges.push_back(std::move(edge));
            }
        }
    }

    QXmlStreamReader xml_;
    QHash<QString, QString> keys_; ///< the names of plain data, by id
    std::vector<GraphMlItem> nodes_;
    std::vector<GraphMlItem> edges_;
    std::set<std::string> notes_;
    bool undirected_ = false;
    WalkModel model_;
    std::vector<Remark> remarks_;
};

} // namespace

WalkFile readWalkGraphMl(std::string_view bytes) {
    return GraphMlReader(bytes).read();
}

/// With GraphWalker's labels if it comes from yEd.
template <>
ModelFormat describeFormat<struct GraphMlFormat>() {
    return {.name = "graphml",
            .title = "GraphML",
            .extensions = {"graphml"},
            .signature = R"(<graphml[\s>])",
            .read = [](std::string_view bytes) { return chartOfWalk(readWalkGraphMl(bytes)); }};
}

} // namespace pathfront::inline formats
