//! What macOS tells an application, and winit does not pass on: links and files to open, which come
//! as Apple events and never as arguments, and Quit, which would otherwise end the program without
//! asking its window. It is a crate of its own because it holds the project's only `unsafe`.

#![cfg(target_os = "macos")]

use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send, sel};
use objc2_app_kit::{
    NSApplication, NSApplicationDidFinishLaunchingNotification,
    NSApplicationWillFinishLaunchingNotification,
};
use objc2_foundation::{
    NSAppleEventDescriptor, NSAppleEventManager, NSNotificationCenter, NSObject,
};

pub enum Wish {
    /// A link, or a file's path.
    Open(String),
    Quit,
}

const fn code(letters: &[u8; 4]) -> u32 {
    u32::from_be_bytes(*letters)
}

/// An event's main parameter.
const OBJECT: u32 = code(b"----");

define_class!(
    // SAFETY: NSObject asks nothing of a subclass, and this one has no `Drop`. Each method has the
    // signature with which its selector is called.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[name = "BrinkListener"]
    #[ivars = Box<dyn Fn(Wish)>]
    struct Listener;

    impl Listener {
        /// Any sooner, AppKit would put its own handlers back. Any later, the link that launched
        /// the application would be lost.
        #[unsafe(method(willLaunch:))]
        fn will_launch(&self, _: &AnyObject) {
            let events = NSAppleEventManager::sharedAppleEventManager();
            for (class, id, method) in [
                (b"GURL", b"GURL", sel!(link:reply:)),
                (b"aevt", b"odoc", sel!(files:reply:)),
                (b"aevt", b"quit", sel!(quit:reply:)),
            ] {
                // SAFETY: each of those methods takes an event and its reply.
                unsafe {
                    events.setEventHandler_andSelector_forEventClass_andEventID(
                        self, method, code(class), code(id),
                    );
                }
            }
        }

        /// By now winit has made the menu.
        #[unsafe(method(didLaunch:))]
        fn did_launch(&self, _: &AnyObject) {
            let bar = NSApplication::sharedApplication(self.mtm()).mainMenu();
            let Some(menu) = bar.and_then(|bar| bar.itemArray().firstObject()?.submenu()) else {
                return;
            };
            for item in menu.itemArray().iter().filter(|it| it.action() == Some(sel!(terminate:))) {
                // SAFETY: `quit:` takes the sender, and the listener is never freed.
                unsafe {
                    item.setTarget(Some(self));
                    item.setAction(Some(sel!(quit:)));
                }
            }
        }

        #[unsafe(method(link:reply:))]
        fn link(&self, event: &NSAppleEventDescriptor, _: Option<&AnyObject>) {
            if let Some(link) = event.paramDescriptorForKeyword(OBJECT).and_then(|it| it.stringValue()) {
                self.ivars()(Wish::Open(link.to_string()));
            }
        }

        #[unsafe(method(files:reply:))]
        fn files(&self, event: &NSAppleEventDescriptor, _: Option<&AnyObject>) {
            let files = event.paramDescriptorForKeyword(OBJECT);
            let first = files.map(|files| files.descriptorAtIndex(1).unwrap_or(files));
            if let Some(path) = first.and_then(|file| file.fileURLValue()?.path()) {
                self.ivars()(Wish::Open(path.to_string()));
            }
        }

        #[unsafe(method(quit:reply:))]
        fn quit_by_event(&self, _: &AnyObject, _: Option<&AnyObject>) {
            self.ivars()(Wish::Quit);
        }

        #[unsafe(method(quit:))]
        fn quit_by_menu(&self, _: Option<&AnyObject>) {
            self.ivars()(Wish::Quit);
        }
    }
);

/// Call it on the main thread, before the window opens.
pub fn listen(hear: impl Fn(Wish) + 'static) {
    let Some(main) = MainThreadMarker::new() else { return };
    let listener = Listener::alloc(main).set_ivars(Box::new(hear));
    // SAFETY: this is NSObject's own `init`.
    let listener: Retained<Listener> = unsafe { msg_send![super(listener), init] };
    let centre = NSNotificationCenter::defaultCenter();
    // SAFETY: the names are AppKit's constants, and both methods take a notification.
    unsafe {
        for (name, method) in [
            (NSApplicationWillFinishLaunchingNotification, sel!(willLaunch:)),
            (NSApplicationDidFinishLaunchingNotification, sel!(didLaunch:)),
        ] {
            centre.addObserver_selector_name_object(&listener, method, Some(name), None);
        }
    }
    // AppKit does not keep its observers and targets alive.
    std::mem::forget(listener);
}
