/** Short word lists that no package has: grammar, chat, school and maths. Words are lower case, with no apostrophe. */

export function toWordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A regular expression's group that matches any one of the words. `_` stands for a space. */
export function toAlternation(words: string): string {
  return `(?:${[...toWordSet(words)].join('|').replaceAll('_', ' ')})`;
}

export const KIN = `brother sister bro sis brudder bruther sibling twin stepbrother stepsister mom mum mommy mummy mother
  mam mama momma dad daddy father papa stepmom stepmum stepdad aunt auntie aunty uncle cousin cuz cousen grandma grandpa
  granny gran nan nana nanna grandad granddad grandmother grandfather abuela abuelo tia tio niece nephew son daughter
  wife husband partner friend freind frend fren bestie bff buddy mate pal classmate teammate roommate boyfriend
  girlfriend neighbor neighbour babysitter nanny carer guardian teacher techer teecher tutor coach principal headteacher
  counselor counsellor colleague supervisor dog cat puppy`;

export const TITLES = 'mr mrs ms mx dr mister missus miss mis miz prof professor senor senora senorita madame sr sra';

export const NUMBER_WORDS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
  dozen half twice double triple thrice third thirds quarter`;

export const MONTHS = `january february march april may june july august september october november december jan feb mar
  apr jun jul aug sep sept oct nov dec`;

export const UNITS = `mile miles km kilometer kilometre kilometers kilometres meter metre meters metres cm mm ml kg mg lb
  lbs oz ft feet foot inch inches yard yards mph kph hour hours hr hrs minute minutes mins second seconds sec secs day days
  week weeks month months year years yr yrs decimal digit digits percent dollar dollars cents pounds pence sq times`;

export const LANGUAGES = `english spanish french italian german latin portuguese dutch welsh irish polish russian greek
  turkish arabic hebrew hindi urdu swahili chinese mandarin cantonese japanese korean vietnamese`;

/** Small words of Spanish, Italian, French and German that English does not have. */
export const FOREIGN_GRAMMAR = toWordSet(
  'que el la los las es por para con una si il gli che le les une est der das ist di della dello dalla nella sul sulla tu muy como je suis nous vous und ich nicht',
);

/** Words of grammar that are names in a label such as `An Nguyen`. */
export const SHORT_NAMES = toWordSet('an so do he my can son soo ma na mi ye una hai good');

/** Words of grammar and talk, which name nobody wherever they stand. */
export const GRAMMAR = toWordSet(`${KIN} ${TITLES} ${NUMBER_WORDS}
  a an the my your his her our their its each every another any no per whose this that these those some all both either
  neither none i me mine myself you yours yourself he him himself she hers herself it itself we us ours they them theirs
  who whom what which when where why how there here someone somebody something anyone anybody anything everyone everybody
  everything nobody nothing other others am is are was were be been being do does did done doing have has had having can
  could shall should would must might not and or but so if then than because as while until since though although unless
  of in on at to for from with without by about into onto over under up down out off after before between through during
  next near behind beside like again also too very just only even still already now today tomorrow yesterday tonight
  always never ever really actually maybe please yes yeah yep yup nope nah ok okay oh ah um uh er erm hmm hi hello hey
  hiya bye goodbye thanks thank sorry well good great nice right wrong sure fine correct much more most many less last
  first same said says say let lets get got go going went know think see try way back later soon sir maam madam guys
  folks gang hun hon ta nuh class team kids students student people dear morning afternoon evening night
  im ive id ur u r ya yall dont doesnt didnt cant cannot wont isnt arent wasnt werent hasnt havent couldnt wouldnt
  shouldnt aint thats whats theres heres hes shes youre theyre youve youll hows wheres whos gonna wanna gotta kinda dunno gotcha dokie
  prolly wdym wym idc idek imo smh irl afk gtg ttyl omw istg lowkey highkey sus yeet dokey doki okie yessir welp idk lol lmao omg brb btw tbh ngl nvm pls plz thx thnx ty tysm np ik ikr rn bc cos coz bruh dude oopsie oopsy whoopsie yippee woohoo yayy aight alrighty okies nvmd oops wow yay ugh huh haha
  hahaha hehe mhm ohh ahh umm uhh ooh okey oki okie kk yea ye yeh yah na naw hai alot nuffin nothin somethin sumthin wat wot wut wen wy wiv wif da dat
  dis teh sed sez wuz woz iz cud shud wud gud rite mi ma etc vs eg ie pm ans qn hw que el los las es por para con una si`);

/** Words of maths and lessons that dictionaries lack, or that name lists claim. */
export const LESSON_WORDS = toWordSet(`${UNITS}
  st learnt spelt math maths sum angle area mean median mode range ratio factor prime pi sin tan cosine
  sine log ln sqrt abs min avg lcm gcf hcf gcd lcd pemdas bodmas bidmas foil sohcahtoa theta alpha beta gamma delta sigma
  lambda phi mu dx dy axis radius denominator numerator subtrahend minuend addend addends tenths hundredths thousandths
  whiteboard worksheet stepwise recheck relook reread regroup regrouping wifi app apps online login username email mic
  webcam milli centi kilo deci penta hexa octa tshirt tshirts laptop tv tvs dvd dvds cds ipad iphone chromebook tablet internet website screenshot emoji inaudible crosstalk unintelligible
  arcsin arccos arctan arcsec arccot sinh cosh tanh csc cot exp lim mod det asymptote asymptotes radicand radicands
  integrand cosecant cotangent secant discriminant monomial binomial trinomial abscissa apothem manipulative manipulatives
  coulombs amperes farads teslas henrys henries webers siemens becquerels sieverts daltons angstroms lumens job
  json numpy scipy sudo argv kwargs stdin stdout html css sql nabla cosec cis surd surds
  pascals newtons joules watts volts amps ohms hertz kelvins moles mol kpa north south east west
  true false total answer question problem step part point line number value equation check perfect excellent awesome
  amazing brilliant lovely super cool easy ready smart genius champ superstar man boy girl kid honey sweetie darling love crew lord`);

/** What a lesson tells someone to do. Lists of surnames claim many of them. */
export const LESSON_VERBS =
  toWordSet(`add subtract multiply divide carry borrow count round draw write read look check find
  solve show tell take put use mark start move split share swap flip plot shade label measure compare explain remember notice
  keep make work pick choose type click press list fill cancel expand factor convert change bring give watch listen wait`);

/** Long words of maths that children spell by ear, often with more than one slip. */
export const MATHS_TERMS =
  toWordSet(`hundred hundredth thousand thousandth million billion thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty seventy quarter fraction numerator denominator decimal percent percentage addition
  subtract subtraction multiply multiplied multiplication multiple divided division divisor dividend quotient remainder
  product difference equation expression equivalent estimate variable coefficient exponent integer negative positive
  triangle rectangle square circle pentagon hexagon octagon polygon rhombus trapezoid trapezium parallelogram
  quadrilateral parallel perpendicular isosceles equilateral scalene obtuse hypotenuse perimeter diameter circumference
  symmetry cylinder pyramid sphere vertices diagonal vertical horizontal coordinate centimeter millimeter kilometer
  kilogram measure average probability calculator algebra geometry simplify improper reciprocal altogether`);

/** First names that the word lists show only as words. */
export const WORD_NAMES =
  toWordSet(`will hope may chase faith joy summer autumn winter sky river rain storm star sunny precious
  blessing destiny justice liberty honor patience charity promise gift king prince princess queen art rob
  penny dawn candy cash chance hunter major royal legend journey harmony melody serenity trinity genesis heaven ocean
  forest meadow sage lucky ivy pearl crystal diamond ginger ember bear miles maverick marquis marquise max haven dream tia ty`);

/** Common surnames that are also words. The name lists have so many rare ones that they cannot tell. */
export const WORD_SURNAMES =
  toWordSet(`brown white green black gray grey young king hill hall wood woods bell cook ward price
  long cox little bush ford fox rice stone banks burns bishop fields wells west north lane page park parks hunt mills
  rose day may lamb moon moss marsh frost snow winter winters summers waters rivers brooks bridges gates barker butler
  carpenter farmer fisher gardener potter singer weaver shepherd porter cross church castle street bird swift strong
  short sharp small best bright rich wise love hope good savage noble wolf bull crane finch drake hart bass pike berry
  cherry bean pepper reed weeks powers sparks house wall walls ball case chambers barber brewer glass gold silver steel
  bond booth chance dale flowers golden hood horn key lake law marks masters post rush sands sellers shields stout`);

/** Names that a lesson may use for something else, and that are also first names. */
export const SHARED_NAMES = toWordSet(
  'jesus mario luigi roman kelvin german zelda tesla darwin napoleon mendel kepler edison galileo aristotle',
);

/** Full names of famous people and characters. Either half alone may be a real person's name. */
export const FAMOUS = `harry_potter percy_jackson peter_pan peter_parker taylor_swift michael_jordan lebron_james
  lionel_messi cristiano_ronaldo mickey_mouse albert_einstein isaac_newton george_washington abraham_lincoln
  ada_lovelace katherine_johnson roald_dahl dr_seuss mr_beast`;

/** People and things with capitals that belong to the lesson or to everyone. */
export const PUBLIC_NAMES = toWordSet(`${LANGUAGES}
  maclaurin jacobian laplace lagrange fourier cauchy bernoulli poisson hilbert boole markov lhopital mobius cramer cavalieri
  avogadro boyle faraday coulomb ampere joule hooke planck bohr rutherford curie doppler bunsen mendeleev golgi krebs pasteur
  copernicus hubble plato dickens chaucer orwell tolkien steinbeck dahl seuss mozart beethoven picasso churchill gandhi
  mandela hitler stalin columbus cleopatra waterloo
  pythagoras pythagorean pythag euclid euclidean euler archimedes fibonacci pascal newton
  gauss gaussian descartes cartesian venn einstein eratosthenes fermat pythagorus leibniz bayes riemann thales heron
  socrates socratic vygotsky piaget bruner dienes cuisenaire numicon rekenrek frayer napier ramanujan turing polya punnett celsius fahrenheit arabic hindu shakespeare santa god
  monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays sundays
  christmas xmas easter halloween thanksgiving eid diwali ramadan hanukkah earth mars
  jupiter saturn google zoom teams chrome desmos geogebra kahoot blooket gimkit prodigy zearn iready mathletics ttrs nearpod seesaw duolingo photomath chatgpt quizizz quizlet khan eedi ixl sparx youtube tiktok instagram
  insta snapchat whatsapp facebook discord roblox minecraft fortnite xbox playstation nintendo pokemon lego legos netflix disney disneyland marvel batman spiderman superman barbie oreo oreos skittles nutella mcdonalds walmart tesco amazon
  microsoft excel powerpoint gmail covid gcse gcses sats algebra sonic pikachu naruto spongebob siri`);
