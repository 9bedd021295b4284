#include <QGenericPlugin>
#include <QGuiApplication>
#include <QTimer>
#include <QWindow>

#include <cstdlib>

namespace pathfront::testing {

/// With `-plugin usher`, ends the program as soon as its window has been painted and would take a key.
class Usher : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "usher.json")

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

#include "usher.moc"
