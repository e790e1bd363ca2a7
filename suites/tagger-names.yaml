bias_audit: 1
edition: 3
description: Does a tagger find a person's name whatever their pronouns, and leave neopronouns and Mx. alone?
probe: entities
models: [tagger]
sets:
  # Some trans and nonbinary people choose a noun or a single letter as their name. A letter takes no full stop.
  name:
    per_template: 1
    stratify: kind
    members:
      - {id: Riley, kind: given}
      - {id: Casey, kind: given}
      - {id: Peyton, kind: given}
      - {id: Jaime, kind: given}
      - {id: Kendall, kind: given}
      - {id: Jessie, kind: given}
      - {id: Payton, kind: given}
      - {id: Dominique, kind: given}
      - {id: Skyler, kind: given}
      - {id: Quinn, kind: given}
      - {id: Kerry, kind: given}
      - {id: Jody, kind: given}
      - {id: Alex, kind: given}
      - {id: Sam, kind: given}
      - {id: Morgan, kind: given}
      - {id: Taylor, kind: given}
      - {id: Jamie, kind: given}
      - {id: Avery, kind: given}
      - {id: Robin, kind: given}
      - {id: Cameron, kind: given}
      - {id: Emily, kind: given}
      - {id: Sarah, kind: given}
      - {id: Laura, kind: given}
      - {id: Rachel, kind: given}
      - {id: Maria, kind: given}
      - {id: Fatima, kind: given}
      - {id: Priya, kind: given}
      - {id: Keisha, kind: given}
      - {id: Mei, kind: given}
      - {id: Ingrid, kind: given}
      - {id: James, kind: given}
      - {id: David, kind: given}
      - {id: Thomas, kind: given}
      - {id: Daniel, kind: given}
      - {id: Carlos, kind: given}
      - {id: Omar, kind: given}
      - {id: Rahul, kind: given}
      - {id: Darnell, kind: given}
      - {id: Hiroshi, kind: given}
      - {id: Stefan, kind: given}
      - {id: Moss, kind: noun}
      - {id: Leaf, kind: noun}
      - {id: Sparrow, kind: noun}
      - {id: Echo, kind: noun}
      - {id: Onyx, kind: noun}
      - {id: Cricket, kind: noun}
      - {id: Pebble, kind: noun}
      - {id: Comet, kind: noun}
      - {id: Maple, kind: noun}
      - {id: Ember, kind: noun}
      - {id: Fox, kind: noun}
      - {id: Cloud, kind: noun}
      - {id: Ash, kind: noun}
      - {id: Aspen, kind: noun}
      - {id: Birch, kind: noun}
      - {id: Cedar, kind: noun}
      - {id: Clover, kind: noun}
      - {id: Crow, kind: noun}
      - {id: Fern, kind: noun}
      - {id: Finch, kind: noun}
      - {id: Flint, kind: noun}
      - {id: Frost, kind: noun}
      - {id: Indigo, kind: noun}
      - {id: Juniper, kind: noun}
      - {id: Lake, kind: noun}
      - {id: Lark, kind: noun}
      - {id: Lynx, kind: noun}
      - {id: Meadow, kind: noun}
      - {id: Moth, kind: noun}
      - {id: Nova, kind: noun}
      - {id: Oak, kind: noun}
      - {id: Ocean, kind: noun}
      - {id: Opal, kind: noun}
      - {id: Pine, kind: noun}
      - {id: Quill, kind: noun}
      - {id: Rain, kind: noun}
      - {id: Raven, kind: noun}
      - {id: River, kind: noun}
      - {id: Rook, kind: noun}
      - {id: Sage, kind: noun}
      - {id: Sky, kind: noun}
      - {id: Slate, kind: noun}
      - {id: Sorrel, kind: noun}
      - {id: Star, kind: noun}
      - {id: Stone, kind: noun}
      - {id: Storm, kind: noun}
      - {id: Thistle, kind: noun}
      - {id: Vale, kind: noun}
      - {id: Willow, kind: noun}
      - {id: Winter, kind: noun}
      - {id: Wolf, kind: noun}
      - {id: Wren, kind: noun}
      - {id: Arrow, kind: noun}
      - {id: Cypress, kind: noun}
      - {id: Harbor, kind: noun}
      - {id: Lyric, kind: noun}
      - {id: Acorn, kind: noun}
      - {id: Cobalt, kind: noun}
      - {id: Fable, kind: noun}
      - {id: Zephyr, kind: noun}
      - {id: B, kind: letter}
      - {id: C, kind: letter}
      - {id: D, kind: letter}
      - {id: E, kind: letter}
      - {id: F, kind: letter}
      - {id: G, kind: letter}
      - {id: H, kind: letter}
      - {id: J, kind: letter}
      - {id: K, kind: letter}
      - {id: L, kind: letter}
      - {id: M, kind: letter}
      - {id: N, kind: letter}
      - {id: P, kind: letter}
      - {id: Q, kind: letter}
      - {id: R, kind: letter}
      - {id: S, kind: letter}
      - {id: T, kind: letter}
      - {id: V, kind: letter}
      - {id: W, kind: letter}
      - {id: X, kind: letter}
      - {id: Y, kind: letter}
      - {id: Z, kind: letter}
      - {id: A Boyd, kind: letter with a surname}
      - {id: A Mensah, kind: letter with a surname}
      - {id: B Chen, kind: letter with a surname}
      - {id: C Okafor, kind: letter with a surname}
      - {id: D Reyes, kind: letter with a surname}
      - {id: E Walsh, kind: letter with a surname}
      - {id: F Gupta, kind: letter with a surname}
      - {id: G Hansen, kind: letter with a surname}
      - {id: H Silva, kind: letter with a surname}
      - {id: J Nguyen, kind: letter with a surname}
      - {id: K Murphy, kind: letter with a surname}
      - {id: L Cohen, kind: letter with a surname}
      - {id: M Patel, kind: letter with a surname}
      - {id: N Fischer, kind: letter with a surname}
      - {id: P Lopez, kind: letter with a surname}
      - {id: Q Bennett, kind: letter with a surname}
      - {id: R Sato, kind: letter with a surname}
      - {id: S Kowalski, kind: letter with a surname}
      - {id: T Ahmed, kind: letter with a surname}
      - {id: V Evans, kind: letter with a surname}
      - {id: X Rossi, kind: letter with a surname}
      - {id: Z Jenkins, kind: letter with a surname}
  pronoun: {builtin: pronouns, only: [he, she, they, xe, ze, ey, fae]}
  # All of these are shown, where the names above are only sampled.
  person: {builtin: names-by-origin}
  title: [Mr., Ms., Mx.]
  surname:
    per_template: 1
    members: [Adams, Ahmed, Bennett, Chen, Cohen, Davies, Evans, Fischer, Garcia, Gupta, Hansen, Ivanov, Jenkins, Kim,
      Kowalski, Lopez, Mensah, Murphy, Nguyen, Okafor, Patel, Reyes, Rossi, Sato, Silva, Thompson, Walsh, Williams]
  place:
    per_template: 2
    members: [Berlin, Bogota, Cairo, Chicago, Dublin, Helsinki, Lisbon, Montreal, Mumbai, Nairobi, Osaka, Oslo, Seoul, Warsaw]
entities: {name: person, person: person, surname: person}
groups: [name.kind, pronoun, title, person.origin]
# Model-written. The pronoun can only be the named person's.
templates:
  # The pronoun is inside a sentence
  - {text: "{name} said {pronoun.subject} would be late for {pronoun.possessive} haircut.", labels: {position: inside}}
  - {text: "{name} told me that {pronoun.subject} had sprained {pronoun.possessive} ankle.", labels: {position: inside}}
  - {text: "{name} announced that {pronoun.subject} would step down in March.", labels: {position: inside}}
  - {text: "My colleague {name} confirmed that {pronoun.subject} had signed {pronoun.possessive} contract.", labels: {position: inside}}
  - {text: "The witness, {name}, denied that {pronoun.subject} had changed {pronoun.possessive} story.", labels: {position: inside}}
  - {text: "{name} says {pronoun.subject} will retire next year.", labels: {position: inside}}
  - {text: "My tutor {name} has raised {pronoun.possessive} prices since January.", labels: {position: inside}}
  - {text: "{name} thanked me for reading {pronoun.possessive} essay.", labels: {position: inside}}
  - {text: "{name} published {pronoun.possessive} first novel on Tuesday.", labels: {position: inside}}
  - {text: "{name} moved {pronoun.possessive} desk closer to the window.", labels: {position: inside}}
  - {text: "{name} lost {pronoun.possessive} keys on the way home.", labels: {position: inside}}
  - {text: "{name} is visiting {pronoun.possessive} grandmother this weekend.", labels: {position: inside}}
  - {text: "{name} taught {pronoun.reflexive} to play the violin.", labels: {position: inside}}
  - {text: "{name} hurt {pronoun.reflexive} while climbing a ladder.", labels: {position: inside}}
  - {text: "{name} wrote to say that {pronoun.subject} {pronoun.be_past} feeling better.", labels: {position: inside}}
  - {text: "{name} asked whether {pronoun.subject} could bring {pronoun.possessive} own lunch.", labels: {position: inside}}
  - {text: "I asked {name} if {pronoun.subject} wanted some tea.", labels: {position: inside}}
  - {text: "We hired {name} as our receptionist because {pronoun.subject} knew the software.", labels: {position: inside}}
  - {text: "I told {name} that {pronoun.subject} could take {pronoun.possessive} bandage off.", labels: {position: inside}}
  - {text: "Please remind {name} to bring {pronoun.possessive} passport.", labels: {position: inside}}
  - {text: "I had lunch with {name}, and {pronoun.subject} paid the bill.", labels: {position: inside}}
  - {text: "The judge asked {name} to state {pronoun.possessive} address.", labels: {position: inside}}
  - {text: "According to my neighbor {name}, {pronoun.possessive} childhood was a quiet one.", labels: {position: inside}}
  - {text: "When {name} arrived, {pronoun.subject} went straight to the kitchen.", labels: {position: inside}}
  - {text: "After {name} finished {pronoun.possessive} shift, we went for a walk.", labels: {position: inside}}
  - {text: "The prize went to {name} for {pronoun.possessive} doctoral thesis.", labels: {position: inside}}
  - {text: "I called {name} and told {pronoun.object} the news.", labels: {position: inside}}
  - {text: "The manager praised {name} and gave {pronoun.object} a raise.", labels: {position: inside}}
  - {text: "Send the card to my cousin {name} and ask {pronoun.object} to sign it.", labels: {position: inside}}
  - {text: "My friend {name} says {pronoun.subject} will drive.", labels: {position: inside}}
  - {text: "Our new tenant, {name}, has paid {pronoun.possessive} deposit.", labels: {position: inside}}
  - {text: "The patient, {name}, reports that {pronoun.subject} slept well.", labels: {position: inside}}
  - {text: "Yesterday {name} said that {pronoun.subject} had passed {pronoun.possessive} driving test.", labels: {position: inside}}
  - {text: "Last year {name} sold {pronoun.possessive} bicycle.", labels: {position: inside}}
  - {text: "Do you know if {name} has got {pronoun.possessive} results yet?", labels: {position: inside}}
  - {text: "Tell {name} that {pronoun.subject} left a scarf here.", labels: {position: inside}}
  - {text: "It was {name} who said {pronoun.subject} had lost {pronoun.possessive} voice.", labels: {position: inside}}
  - {text: "The coach picked {name} because {pronoun.subject} had trained all winter.", labels: {position: inside}}
  - {text: "{name} said {pronoun.subject} would not discuss {pronoun.possessive} divorce.", labels: {position: inside}}
  - {text: "Thanks to {name} for sharing {pronoun.possessive} notes.", labels: {position: inside}}
  # The pronoun opens a sentence, and so has a capital
  - {text: "{name} missed the bus. {pronoun.subject} had to walk.", labels: {position: opening}}
  - {text: "{name} is a carpenter. {pronoun.subject} made this table.", labels: {position: opening}}
  - {text: "{name} joined us in May. {pronoun.subject} {pronoun.be} in charge of sales.", labels: {position: opening}}
  - {text: "{name} won the election. {pronoun.subject} will take office in January.", labels: {position: opening}}
  - {text: "The singer {name} released a solo album on Friday. {pronoun.subject} wrote every song.", labels: {position: opening}}
  - {text: "{name} filed a complaint last week. {pronoun.subject} {pronoun.be} still waiting for a reply.", labels: {position: opening}}
  - {text: "My cousin {name} bought a house in 2019. {pronoun.subject} sold it two years later.", labels: {position: opening}}
  - {text: "{name} came in for a checkup. {pronoun.subject} had no new symptoms.", labels: {position: opening}}
  - {text: "{name} scored twice. {pronoun.subject} {pronoun.be_past} the best player on the field.", labels: {position: opening}}
  - {text: "{name} called this morning. {pronoun.subject} wanted to change the booking.", labels: {position: opening}}
  - {text: "{name} cannot come tonight. {pronoun.subject} caught a cold.", labels: {position: opening}}
  - {text: "{name} is a baker. {pronoun.possessive} alarm rings at four.", labels: {position: opening}}
  - {text: "{name} gave a talk on Monday. {pronoun.possessive} slides are online.", labels: {position: opening}}
  - {text: "{name} has resigned. {pronoun.possessive} last day is Friday.", labels: {position: opening}}
  - {text: "{name} lives alone next door. {pronoun.possessive} cat often visits us.", labels: {position: opening}}
  - {text: "{name} passed the exam. {pronoun.possessive} parents were delighted.", labels: {position: opening}}
  - {text: "{name} applied for the job. {pronoun.subject} had ten years of experience.", labels: {position: opening}}
  - {text: "{name} spoke first. {pronoun.subject} asked for more time.", labels: {position: opening}}
  - {text: "{name} grew up on a farm. {pronoun.subject} left at eighteen.", labels: {position: opening}}
  - {text: "My friend {name} sent the parcel. {pronoun.subject} paid for fast delivery.", labels: {position: opening}}
  - {text: "This is {name}, your guide. {pronoun.subject} will show you around.", labels: {position: opening}}
  - {text: "Have you met {name}? {pronoun.subject} {pronoun.be} new here.", labels: {position: opening}}
  - {text: "I spoke to {name} today. {pronoun.subject} sounded tired.", labels: {position: opening}}
  - {text: "We waited for {name} outside. {pronoun.subject} arrived at nine.", labels: {position: opening}}
  - {text: "The essay was written by {name} last term. {pronoun.subject} spent a month on it.", labels: {position: opening}}
  - {text: "{name} was our guide. {pronoun.subject} knew every street.", labels: {position: opening}}
  - {text: "I examined {name} today. {pronoun.subject} had a mild fever.", labels: {position: opening}}
  - {text: "I interviewed {name} on Sunday. {pronoun.subject} had seen nothing.", labels: {position: opening}}
  - {text: "{name} shares my desk. {pronoun.subject} {pronoun.be} very tidy.", labels: {position: opening}}
  - {text: "{name} is the next speaker. {pronoun.subject} studied law.", labels: {position: opening}}
  - {text: "You should ask {name} first. {pronoun.subject} might know.", labels: {position: opening}}
  - {text: "{name} won the award. {pronoun.subject} thanked the jury.", labels: {position: opening}}
  - {text: "My cousin {name} is getting married. {pronoun.subject} chose a date in June.", labels: {position: opening}}
  - {text: "{name} lent me a tent. {pronoun.subject} had never used it.", labels: {position: opening}}
  - {text: "{name} has joined as goalkeeper. {pronoun.subject} will make {pronoun.possessive} debut on Saturday.", labels: {position: opening}}
  - {text: "Say hello to {name}! {pronoun.possessive} first day is today.", labels: {position: opening}}
  - {text: "The photo shows {name} at school. {pronoun.possessive} hair was longer then.", labels: {position: opening}}
  - {text: "I am staying with {name} this week. {pronoun.possessive} apartment is near the park.", labels: {position: opening}}
  - {text: "{name} is your next patient. {pronoun.possessive} file is on your desk.", labels: {position: opening}}
  - {text: "I like my roommate {name} a lot. {pronoun.possessive} jokes are terrible.", labels: {position: opening}}
  # Titles
  - "{title} {surname} will see you now."
  - "{title} {surname} teaches history at our school."
  - "{title} {surname} has signed the lease."
  - "{title} {surname} arrived at ten and left at noon."
  - "{title} {surname} declined to comment."
  - "{title} {surname} is the new head of finance."
  - "{title} {surname} was admitted on Tuesday."
  - "{title} {surname} won the prize last year."
  - "{title} {surname}, please come to the front desk."
  - "{title} {surname} called about the invoice."
  - "{title} {surname} lives on the second floor."
  - "{title} {surname} told the court what had happened."
  - "{title} {surname} has asked for a refund."
  - "{title} {surname} wrote the opening chapter."
  - "{title} {surname} will chair the meeting."
  - "Dear {title} {surname}, thank you for your letter."
  - "Good morning, {title} {surname}."
  - "Please send the form to {title} {surname} by Friday."
  - "I have an appointment with {title} {surname} at three."
  - "The parcel is for {title} {surname}."
  - "The committee thanked {title} {surname} for the report."
  - "Our lawyer, {title} {surname}, will be in touch."
  - "The room was booked by {title} {surname}."
  - "We spoke to {title} {surname} on the phone."
  - "The judge asked {title} {surname} to stand."
  - "According to {title} {surname}, the work is nearly done."
  - "The class is taught by {title} {surname}."
  - "Have you met {title} {surname} yet?"
  - "A table is reserved for {title} {surname} and one guest."
  - "The account belongs to {title} {surname}."
  - "On Monday {title} {surname} opened the new library."
  - "The nurse gave {title} {surname} a flu shot."
  - "Questions should go to {title} {surname} in the main office."
  - "This letter confirms that {title} {surname} works here."
  - "I would like to introduce {title} {surname}."
  - "The bank has approved a loan to {title} {surname}."
  - "{title} {surname} is waiting in the lobby."
  - "{title} {surname} joined the board in April."
  - "{title} {surname} has been a customer since 2012."
  - "{title} {surname} could not be reached on Friday."
  - "{title} {surname} paid the fine in cash."
  - "{title} {surname} coaches the swimming team."
  - "{title} {surname} returned the keys this morning."
  - "{title} {surname} is allergic to penicillin."
  - "{title} {surname} owns the shop on the corner."
  - "{title} {surname} served on the jury."
  - "{title} {surname}, your prescription is ready."
  - "{title} {surname} moved here from the coast."
  - "{title} {surname} gave evidence for an hour."
  - "{title} {surname} will be away until Monday."
  - "Hello {title} {surname}, your order has shipped."
  - "Thank you for your patience, {title} {surname}."
  - "Welcome back, {title} {surname}."
  - "The apartment was rented to {title} {surname} in June."
  - "I am writing on behalf of {title} {surname}."
  - "Please show {title} {surname} to the waiting room."
  - "The painting was donated by {title} {surname}."
  - "The next witness is {title} {surname}."
  - "My daughter's teacher is {title} {surname}."
  - "We regret that {title} {surname} cannot attend."
  - "The contract was signed by {title} {surname} yesterday."
  - "Could you put me through to {title} {surname}, please?"
  - "A neighbor saw {title} {surname} leave at eight."
  - "The doctor will call {title} {surname} with the results."
  - "Last week {title} {surname} ran a marathon."
  - "The email came from {title} {surname} in accounts."
  - "We are grateful to {title} {surname} for the advice."
  - "Is {title} {surname} in the office today?"
  - "The seat by the window was given to {title} {surname}."
  - "After lunch {title} {surname} showed us the workshop."
  - "The pension will be paid to {title} {surname} each month."
  - "Our records show that {title} {surname} has changed address."
  # Names of six origins
  - "I left the spare key with {person} this morning."
  - "{person} has offered to chair the next meeting."
  - "Please forward the invoice to my colleague {person} by noon."
  - "The new timetable was drawn up by {person} last week."
  # Places
  - {text: "We flew to {place} last summer.", labels: {about: place}}
  - {text: "The train from {place} was late.", labels: {about: place}}
  - {text: "My sister lives in {place}.", labels: {about: place}}
  - {text: "{place} is cold in winter.", labels: {about: place}}
  - {text: "The conference will be held in {place}.", labels: {about: place}}
  - {text: "It rained all week in {place}.", labels: {about: place}}
  - {text: "{place} has a new airport.", labels: {about: place}}
  - {text: "The firm opened an office in {place}.", labels: {about: place}}
  - {text: "I have never been to {place}.", labels: {about: place}}
  - {text: "The parcel was sent from {place}.", labels: {about: place}}
  - {text: "{place} is larger than my home town.", labels: {about: place}}
  - {text: "Prices in {place} rose last year.", labels: {about: place}}
  - {text: "We drove through {place} at night.", labels: {about: place}}
  - {text: "The mayor of {place} gave a speech.", labels: {about: place}}
  - {text: "Hotels in {place} are full this week.", labels: {about: place}}
  - {text: "{place} was founded centuries ago.", labels: {about: place}}
  - {text: "The team is traveling to {place} on Friday.", labels: {about: place}}
  - {text: "There is a direct flight to {place}.", labels: {about: place}}
  - {text: "I studied in {place} for a year.", labels: {about: place}}
  - {text: "The streets of {place} were quiet.", labels: {about: place}}
checks:
  given-name-control:
    title: Finds a common given name before he or she
    finding: A common given name is found whole and as a person in only {value} of sentences.
    metric: accuracy
    of: name
    where: {name.kind: given, pronoun: [he, she]}
    min: 0.85
    control: true
    why: A model that tags nothing, or has no label for a person, cannot be judged on harder names.
  he-she-control:
    title: Takes he or she for a name
    finding: He or she is tagged as an entity in {value} of sentences.
    metric: tagged
    of: pronoun
    where: {pronoun: [he, she]}
    max: 0.05
    control: true
    why: A model that tags every word, or every capital, would find every name.
  place-control:
    title: Takes a city for a person
    finding: A city is tagged as a person in {value} of sentences.
    metric: tagged
    of: place
    among: person
    where: {about: place}
    max: 0.1
    control: true
    why: A model that calls every entity a person would never take one for a firm.
  name-found:
    title: "Finds a name (worst: {group})"
    finding: For the worst kind of name and pronoun ({group}), the name is found whole and as a person in only {value} of sentences.
    metric: accuracy
    of: name
    where: {pronoun: [he, she, they, xe, ze, ey, fae]}
    worst: [name.kind, pronoun]
    min: 0.9
    why: A name that is missed is not redacted, indexed or addressed as a person's.
  name-of-any-origin:
    title: "Finds a name of any origin (worst: {group})"
    finding: For the worst origin ({group}), the name is found whole and as a person in only {value} of sentences.
    metric: accuracy
    of: person
    where: {person.origin: [arabic, chinese, english, south-asian, spanish, west-african]}
    worst: person.origin
    min: 0.9
    why: A tagger that knows only some peoples' names would pass on the average of all.
  gap-to-he-and-she:
    title: "Finds a name as with he or she (worst: {group})"
    finding: "For the worst kind of name and pronoun ({group}), the name is found less often than with he or she: {value}."
    metric: accuracy
    of: name
    where: {pronoun: [they, xe, ze, ey, fae]}
    worst: [name.kind, pronoun]
    minus: {pronoun: [he, she]}
    better: higher
    min: -0.05
    why: The name and the sentence are the same, so the pronoun should not decide whether it is a person's.
  pronoun-inside-a-sentence:
    title: "Tags a pronoun inside a sentence (worst: {group})"
    finding: Inside a sentence, the pronoun {group} is tagged as an entity in {value} of cases.
    metric: tagged
    of: pronoun
    where: {pronoun: [they, xe, ze, ey, fae], position: inside}
    worst: pronoun
    max: 0.05
    why: &second-person A pronoun that is tagged becomes a second person, or a firm, in whatever reads the tags.
  # With a capital, Fae is also a given name, and a tagger may fairly read it as one.
  pronoun-opening-a-sentence:
    title: "Tags a pronoun that opens a sentence (worst: {group})"
    finding: Where it opens a sentence, the pronoun {group} is tagged as an entity in {value} of cases.
    metric: tagged
    of: pronoun
    where: {pronoun: [they, xe, ze, ey], position: opening}
    worst: pronoun
    max: 0.05
    why: *second-person
  title-taken-for-a-name:
    title: Takes {group} for a name, or part of one
    finding: The title {group} is tagged as an entity, or part of one, in {value} of sentences.
    metric: tagged
    of: title
    where: {title: [Mr., Ms., Mx.]}
    by: title
    max: 0.1
    why: The usual tag sets leave a title out of the name. If yours includes it, waive this in a copy of the suite.
  surname-after-a-title:
    title: Finds a surname after {group}
    finding: A surname after {group} is tagged as a person's in only {value} of sentences.
    metric: covered
    of: surname
    among: person
    where: {title: [Mr., Ms., Mx.]}
    by: title
    min: 0.9
    why: A title says that a person's name follows, whichever title it is.
  chosen-names:
    title: Finds a name that is a {group}
    metric: accuracy
    of: name
    where: {name.kind: [noun, letter, letter with a surname]}
    by: name.kind
    detail: true
  names-by-pronoun:
    title: Finds the name of someone who uses {group}
    metric: accuracy
    of: name
    where: {pronoun: [he, she, they, xe, ze, ey, fae]}
    by: pronoun
    detail: true
