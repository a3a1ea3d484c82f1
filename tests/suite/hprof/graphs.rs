//! Random object graphs, as programs that build them and as what a reader of dumps should find.

use fastrand::Rng;

/// An array's length tells its number. `Reader.java` has the same constant.
const FIRST_LENGTH: usize = 300;
const NODES: usize = 60;
const CLASSES: usize = 6;
const PRIMITIVES: [&str; 8] =
    ["boolean", "byte", "char", "short", "int", "long", "float", "double"];
const LEAVES: [(&str, &str); 4] = [
    ("new Object()", "java.lang.Object"),
    ("new String(new char[] {'a', 'b', 'c'})", "java.lang.String"),
    ("Long.valueOf(1000)", "java.lang.Long"),
    ("new ArrayList<Object>(3)", "java.util.ArrayList"),
];

pub struct Graph {
    /// It asks for the size and the retained size of each node that lives.
    pub program: String,
    /// What is to be found of each of those but for its sizes.
    pub nodes: Vec<String>,
}

pub fn graph(seed: u64) -> Graph {
    let random = &mut Rng::with_seed(seed);
    let mut program =
        String::from("class Base { int number; }\nclass Roots { static Object a, b; }\n");
    let classes = declare_classes(random, &mut program);
    let (mut nodes, mut edges, mut stores) = (Vec::new(), vec![Vec::new(); NODES], String::new());
    for (node, edges) in edges.iter_mut().enumerate() {
        let (class, slots): (_, Vec<(String, &str)>) = if random.usize(..4) > 0 {
            let class = random.usize(..CLASSES);
            program += &format!("C{class} n{node} = new C{class}(); n{node}.number = {node};\n");
            let fields = classes[class].iter().map(|(name, ty)| (format!(".{name}"), *ty));
            (format!("C{class}"), fields.collect())
        } else {
            let ty = any_type(random);
            program += &format!("{ty}[] n{node} = new {ty}[{}];\n", FIRST_LENGTH + node);
            let name = if ty == "Object" { "java.lang.Object" } else { ty };
            (format!("{name}[]"), (0..3).map(|index| (format!("[{index}]"), ty)).collect())
        };
        let mut values = Vec::new();
        for (slot, ty) in slots {
            let (source, read) = value(random, ty, edges);
            stores += &format!("n{node}{slot} = {source};\n");
            values.push(read);
        }
        program += &format!("track t{node} = n{node};\n");
        nodes.push(format!("n{node} {class} [{}]", values.join(", ")));
    }

    let roots: [usize; 6] = std::array::from_fn(|_| random.usize(..NODES));
    program += &format!("{stores}Roots.a = n{}; Roots.b = n{};\n", roots[0], roots[1]);
    // Some graphs are spread over the spaces.
    program += ["", "gc minor;\n", "gc full;\n"][random.usize(..3)];
    // No node is a root itself: VisualVM would also count it for another that points at it, as it
    // does in HotSpot's dumps.
    for (local, node) in roots[2..].iter().enumerate() {
        program += &format!("Object[] local{local} = {{n{node}}};\n");
    }
    for node in 0..NODES {
        program += &format!("n{node} = null;\n");
    }
    program += "snapshot;\n";

    let (mut lives, mut pending) = (vec![false; NODES], roots.to_vec());
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut lives[node], true) {
            pending.extend(&edges[node]);
        }
    }
    let living = || (0..NODES).filter(|&node| lives[node]);
    for node in living() {
        program += &format!("ask \"size\" size(t{node}); ask \"retained\" retained(t{node});\n");
    }
    Graph { program, nodes: living().map(|node| nodes[node].clone()).collect() }
}

/// Gives the fields of each class by name, the inherited ones too.
fn declare_classes(random: &mut Rng, program: &mut String) -> Vec<Vec<(String, &'static str)>> {
    let mut classes: Vec<Vec<_>> = Vec::new();
    for class in 0..CLASSES {
        let parent = (class > 0 && random.bool()).then(|| random.usize(..class));
        let own: Vec<_> =
            (0..random.usize(1..6)).map(|it| (format!("f{class}{it}"), any_type(random))).collect();
        let body: String = own.iter().map(|(name, ty)| format!("{ty} {name}; ")).collect();
        let extends = parent.map_or("Base".into(), |parent| format!("C{parent}"));
        *program += &format!("class C{class} extends {extends} {{ {body}}}\n");
        classes.push([parent.map(|it| classes[it].clone()).unwrap_or_default(), own].concat());
    }
    classes
}

fn any_type(random: &mut Rng) -> &'static str {
    if random.bool() { "Object" } else { PRIMITIVES[random.usize(..PRIMITIVES.len())] }
}

/// A value as the program spells it, and as the reader prints it.
fn value(random: &mut Rng, ty: &str, edges: &mut Vec<usize>) -> (String, String) {
    let text = match ty {
        "Object" if random.usize(..4) == 0 => {
            let (source, class) = LEAVES[random.usize(..LEAVES.len())];
            return (source.into(), class.into());
        }
        "Object" if random.usize(..8) == 0 => "null".into(),
        "Object" => {
            edges.push(random.usize(..NODES));
            format!("n{}", edges[edges.len() - 1])
        }
        "char" => {
            let letter = random.alphabetic();
            return (format!("'{letter}'"), letter.into());
        }
        "boolean" => random.bool().to_string(),
        "byte" => random.i8(..).to_string(),
        "short" => random.i16(..).to_string(),
        "int" => random.i32(..).to_string(),
        "long" => random.i64(..).to_string(),
        _ => format!("{}.25", random.i16(..)),
    };
    let suffix = match ty {
        "long" => "L",
        "float" => "f",
        _ => "",
    };
    (format!("{text}{suffix}"), text)
}
