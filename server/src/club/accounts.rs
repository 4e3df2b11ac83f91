//! Giving an identity back, and deleting one.

use std::sync::Arc;

use brink_protocol::{Refused, TableId, limits};
use brink_table::{PlayerId, Table};
use sha2::{Digest, Sha256};

use super::moderation::{self, Authority, known_as};
use super::{Caller, HOUR};
use crate::hub::Hub;
use crate::net::peer::Farewell;
use crate::rooms::Task;

const CODE_HOURS: u32 = 72;

fn hash(code: &str) -> [u8; 32] {
    Sha256::digest(code.trim().to_lowercase()).into()
}

/// A code that makes whoever uses it this player. It fits where a name is asked for.
pub(crate) async fn give_code(hub: &Hub, name: &str) -> Result<String, Refused> {
    let person = known_as(hub, name).await?.person;
    let [first, second] = [(); 2].map(|()| TableId::derive(&rand::random::<[u8; 32]>()));
    let code = format!("{}{first}-{second}", limits::CODE_PREFIX);
    hub.store.set_code(person.id, hash(&code), hub.now() + HOUR * CODE_HOURS).await?;
    moderation::log(
        hub,
        Authority::Operator,
        format!("Gave a one-time code for {}", person.profile.name),
    )
    .await?;
    Ok(code)
}

/// Makes a secret the code's identity, and shuts out whoever had that. `asker` is whose it is now.
pub(crate) async fn reclaim(
    hub: &Hub,
    code: &str,
    secret: [u8; 32],
    asker: Option<PlayerId>,
) -> Result<PlayerId, Refused> {
    let spent =
        || Refused::invalid(format!("That code is mistyped, used, or over {CODE_HOURS} hours old"));
    let (player, used) = hub.store.code(hash(code), hub.now()).await?.ok_or_else(spent)?;
    if asker == Some(player) {
        return Ok(player);
    } else if used || !hub.store.use_code(player, secret).await? {
        return Err(spent());
    }
    hub.each_peer_of(player, |peer| {
        peer.dismiss(Farewell::for_good("This identity has moved to another device"))
    });
    Ok(player)
}

/// Does some of the work that waits for tables' rooms. What fails for now is tried again.
pub(crate) async fn do_chores(hub: &Arc<Hub>) -> Result<(), Refused> {
    for chore in hub.store.chores().await? {
        let done = match (chore.table, chore.forget) {
            (Some(table), Some((player, name))) => {
                hub.ask(table, Task::Forget { player, name }).await.map(drop)
            }
            (Some(table), None) => hub.change(table, Table::report_result).await,
            (None, _) => Ok(()),
        };
        match done {
            Err(refused) if refused.code == Refused::UNAVAILABLE => return Err(refused),
            _ => hub.store.chore_done(chore.id).await?,
        }
    }
    Ok(())
}

impl Caller<'_> {
    /// The client signs in again by itself, and is then the other.
    pub(super) async fn become_another(&self, code: &str) -> Result<(), Refused> {
        if reclaim(self.hub, code, self.secret, Some(self.person.id)).await? != self.person.id {
            self.hub.each_peer_of(self.person.id, |peer| {
                peer.dismiss(Farewell::for_now("Your identity is being given back"))
            });
        }
        Ok(())
    }

    pub(super) async fn delete_account(&self, name: &str) -> Result<(), Refused> {
        let (hub, id) = (self.hub, self.person.id);
        if name.trim() != self.person.profile.name {
            return Err(Refused::invalid("To delete your account, give its name exactly"));
        }
        hub.store.delete_account(id).await?;
        hub.club.hall.remove(|author, _| author == id);
        moderation::expel(hub, id, "Your account has been deleted".to_owned()).await
    }
}
