#include "core/formats/models/dot/dot.h"

#include <QHash>
#include <QRegularExpression>

#include <utility>

namespace pathfront::inline formats {
namespace {

constexpr const char* kDotLineAttribute = "line in the source";

class DotMentions {
public:
    explicit DotMentions(const QString& text) {
        static const QRegularExpression token(
            QStringLiteral(R"(//[^\n]*+|/\*.*?\*/|^#[^\n]*+|"(?:[^"\\]++|\\.)*+"|(<(?:[^<>]++|(?1))*+>)|-[->]|)"
                           R"(-?[\w.\x{80}-\x{10FFFF}]++|[\[\]{}:=;])"),
            QRegularExpression::DotMatchesEverythingOption | QRegularExpression::MultilineOption);
        qsizetype counted = 0;
        for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
            line_ += static_cast<int>(QStringView(text).sliced(counted, match.capturedStart() - counted).count(u'\n'));
            counted = match.capturedStart();
            read(match.captured());
        }
    }

    int lineOf(const QString& name) const { return names_.value(name); }

    /// Each edge between the same nodes has the next line.
    int takeLineOf(const QString& tail, const QString& head) {
        QList<int>& lines = edges_[{tail, head}];
        return lines.isEmpty() ? 0 : lines.takeFirst();
    }

private:
    struct Scope {
        QStringList members;
        QStringList tails; ///< of the edge that leads to the scope
    };

    void read(const QString& token) {
        if (token.startsWith(u'/') || token.startsWith(u'#')) {
            return;
        }
        if (inAttributes_ || token == u"[") {
            inAttributes_ = token != u"]";
        } else if (token == u":" || token == u"=") {
            skipsName_ = true;
        } else if (token == u"->" || token == u"--") {
            tails_ = last_;
        } else if (token == u"{") {
            scopes_.append({{}, std::exchange(tails_, {})});
        } else if (token == u"}" && scopes_.size() > 1) {
            const Scope scope = scopes_.takeLast();
            tails_ = scope.tails;
            reach(scope.members);
        } else if (!std::exchange(skipsName_, false) && token != u";") {
            const bool isWrapped = token.startsWith(u'"') || token.startsWith(u'<');
            const QString name =
                isWrapped ? token.sliced(1, token.size() - 2).replace(QStringLiteral("\\\""), QStringLiteral("\""))
                          : token;
            names_.insert(name, names_.value(name, line_));
            reach({name});
        }
    }

    void reach(const QStringList& heads) {
        for (const QString& tail : std::exchange(tails_, {})) {
            for (const QString& head : heads) {
                edges_[{tail, head}].append(line_);
            }
        }
        scopes_.back().members += heads;
        last_ = heads;
        last_.removeDuplicates();
    }

    QHash<QString, int> names_;
    QHash<std::pair<QString, QString>, QList<int>> edges_;
    QList<Scope> scopes_{Scope{}};
    QStringList last_;
    QStringList tails_;
    int line_ = 1;
    bool inAttributes_ = false;
    bool skipsName_ = false;
};

} // namespace

void markDotLines(DotGraph& graph, const QString& text) {
    DotMentions mentions(text);
    const auto mark = [](DotObject& object, int line) {
        object.attributes[QLatin1String(kDotLineAttribute)] = QString::number(line);
    };
    for (QList<DotObject>* objects : {&graph.nodes, &graph.clusters}) {
        for (DotObject& object : *objects) {
            mark(object, mentions.lineOf(object.name));
        }
    }
    for (DotObject& edge : graph.edges) {
        mark(edge, mentions.takeLineOf(graph.nodes[edge.tail].name, graph.nodes[edge.head].name));
    }
}

int dotLineOf(const DotObject& object) {
    return object[kDotLineAttribute].toInt();
}

} // namespace pathfront::inline formats
