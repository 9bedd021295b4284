#include "ui/panels/run/example_systems.h"

#include <QDirIterator>

namespace pathfront::inline panels {
namespace {

constexpr auto kExampleSystems = std::to_array<ExampleSystem>({
    {.model = ":/models/vending.efsm", .adapter = "vending/python/vending_bridge.py"},
    {.model = ":/models/login.efsm", .adapter = "login/login_adapter.py"},
    {.model = ":/models/orders.efsm", .adapter = "orders/orders_adapter.py"},
    {.model = ":/models/redis.efsm", .adapter = "redis/redis_adapter.py", .realTime = true, .margin = 50},
    {.model = ":/models/mqtt-broker.efsm", .adapter = "mqtt/mqtt_adapter.py"},
});

constexpr auto kExamplesVariable = "PATHFRONT_EXAMPLES";

void copyExamplesTo(const QDir& folder) {
    const QDir builtIn(QStringLiteral(":/manual/examples"));
    for (QDirIterator files(builtIn.path(), {"*.py"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString source = files.next();
        const QFileInfo copy(folder.filePath(builtIn.relativeFilePath(source)));
        if (!copy.exists() && folder.mkpath(copy.path())) {
            // QFile::copy would wait for the disk.
            QFile from(source);
            QFile to(copy.filePath());
            if (from.open(QIODevice::ReadOnly) && to.open(QIODevice::WriteOnly)) {
                to.write(from.readAll());
            }
        }
    }
}

} // namespace

QString ExampleSystem::command() const {
    return *adapter == '\0' ? QString() : QStringLiteral("python3 \"$%1/%2\"").arg(kExamplesVariable, adapter);
}

ExampleSystem exampleSystemOf(const Document& document) {
    const auto* found = std::ranges::find_if(
        kExampleSystems, [&](const ExampleSystem& example) { return document.path() == QLatin1String(example.model); });
    return found == kExampleSystems.end() ? ExampleSystem() : *found;
}

QString ExampleFiles::resolved(const QString& command) {
    if (!command.contains(kExamplesVariable)) {
        return command;
    }
    if (!folder_ || !folder_->isValid()) {
        folder_.emplace();
    }
    if (!folder_->isValid()) {
        return QStringLiteral("echo 'There is no temporary folder to put the examples in.' >&2; exit 127");
    }
    copyExamplesTo(folder_->path());
    return QStringLiteral("%1='%2'; %3").arg(kExamplesVariable, folder_->path().replace(u'\'', "'\\''"), command);
}

} // namespace pathfront::inline panels
