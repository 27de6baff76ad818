//! People, their personas and their tokens.

use axum::{Extension, Json, extract::State};
use skippy_brain::Persona;
use skippy_protocol::{
    Result,
    app::{
        Member, NewToken, People, PersonaInfo, Profile, TokenInfo, TokenRequest, TokenRevocation,
    },
};
use skippy_store::{Person, PersonId, Scope};

use super::{
    Api, House,
    access::{Owner, Somebody},
    wire::{Answer, Body},
};
use crate::household::Household;

pub(super) fn routes() -> Api {
    Api::new()
        .get("/api/people", "Who is asking, who lives here, and the personas", list)
        .post("/api/people", "Add a person", add)
        .post("/api/me", "Change one's own name, time zone or persona", change)
        .get("/api/tokens", "One's own tokens. The owner sees everybody's", tokens)
        .post("/api/tokens", "Make a token", issue)
        .post("/api/token-revoke", "Revoke a token", revoke)
}

async fn list(State(household): House, Extension(me): Extension<Person>) -> Answer<People> {
    let info = |persona: &Persona| PersonaInfo {
        id: persona.id.clone(),
        name: persona.name.clone(),
        manner: persona.manner.clone(),
        personal: persona.memory == Scope::Personal,
    };
    Ok(Json(People {
        me: member(me),
        members: household.store.people().await?.into_iter().map(member).collect(),
        personas: household.personas.all().map(info).collect(),
    }))
}

async fn add(State(household): House, _: Owner, Body(profile): Body<Profile>) -> Answer<Member> {
    Ok(Json(put(&household, None, profile).await?))
}

async fn change(
    State(household): House,
    Somebody(me): Somebody,
    Body(profile): Body<Profile>,
) -> Answer<Member> {
    Ok(Json(put(&household, Some(me.id), profile).await?))
}

async fn put(household: &Household, id: Option<PersonId>, mut profile: Profile) -> Result<Member> {
    if let Some(persona) = &mut profile.persona {
        *persona = household.personas.find(persona)?.id.clone();
    }
    household.store.put_person(id, &profile).await.map(member)
}

fn member(person: Person) -> Member {
    let zone_in_use = person.time_zone().iana_name().map(str::to_owned);
    let Person { name, owner, shared, zone, persona, language, .. } = person;
    Member { name, owner, shared, zone, zone_in_use, persona, language }
}

async fn tokens(State(household): House, Somebody(me): Somebody) -> Answer<Vec<TokenInfo>> {
    Ok(Json(household.store.tokens(&me).await?))
}

async fn issue(
    State(household): House,
    me: Somebody,
    Body(TokenRequest { person, label }): Body<TokenRequest>,
) -> Answer<NewToken> {
    let bearer = me.acting_for(person.as_deref(), &household).await?;
    Ok(Json(household.store.issue_token(&bearer, &label.unwrap_or_default()).await?))
}

async fn revoke(
    State(household): House,
    Somebody(me): Somebody,
    Body(TokenRevocation { id }): Body<TokenRevocation>,
) -> Answer<()> {
    household.store.revoke_token(&me, &id).await?;
    household.hub.invitations.withdraw();
    Ok(Json(()))
}
