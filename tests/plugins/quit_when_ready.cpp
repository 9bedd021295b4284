#include <QGenericPlugin>
#include <QGuiApplication>
#include <QTimer>
#include <QWindow>

#include <cstdlib>

namespace pathfront::testing {

/// With `-plugin quit_when_ready`, ends the program as soon as its window has been painted and would take a key.
class QuitWhenReady : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "quit_when_ready.json")

public:
    QObject* create(const QString& /*name*/, const QString& /*specification*/) override {
        auto* timer = new QTimer;
        connect(timer, &QTimer::timeout, timer, [] {
            if (const QWindow* window = QGuiApplication::focusWindow(); window != nullptr && window->isExposed()) {
                QCoreApplication::processEvents();
                std::_Exit(0);
            }
        });
        QMetaObject::invokeMethod(timer, [timer] { timer->start(1); }, Qt::QueuedConnection);
        return timer;
    }
};

} // namespace pathfront::testing

#include "quit_when_ready.moc"
