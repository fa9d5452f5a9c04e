"""What studies of the microbiome call diseases, where the Disease Ontology lacks that name.

The list is model-written. Mondo's synonyms would be more, but INDRA's copy mixes in related ones.
"""

# By the term's name. Each means the same disease, and no subtype or wider class of it.
SYNONYMS = {
    "allergic disease": ("allergy",),
    "aphthous stomatitis": ("aphthous ulcer",),
    "Buruli ulcer disease": ("Buruli ulcer",),
    "cardiovascular system disease": ("cardiovascular disease",),
    "cervix carcinoma": ("cervical carcinoma",),
    "Clostridium difficile colitis": (
        "Clostridioides difficile infection",
        "Clostridium difficile associated disease",
        "Clostridium difficile infection",
    ),
    "dental caries": ("caries", "tooth decay"),
    "esophagus squamous cell carcinoma": ("esophageal squamous cell carcinoma",),
    "exanthema subitum": ("roseola",),
    "gastroesophageal reflux disease": ("gastro-oesophageal reflux disease",),
    "gonorrhea": ("Neisseria gonorrhoeae infection",),
    "head and neck cancer": ("head/neck cancer",),
    "hepatocellular carcinoma": ("hepatocellular cancer",),
    "herpes simplex": ("herpes simplex infection",),
    "Human papillomavirus infectious disease": ("HPV infection", "human papilloma virus infection"),
    "obstructive sleep apnea": ("obstructive sleep apnea-hypopnea syndrome",),
    "oral cavity cancer": ("mouth cancer", "oral cancer"),
    "oral mucosa leukoplakia": ("oral leukoplakia",),
    "peptic ulcer disease": ("peptic ulcer",),
    "post-traumatic stress disorder": ("posttraumatic stress syndrome",),
    "progeria": ("Hutchinson-Gilford progeria syndrome",),
    "sickle cell anemia": ("sickle cell disease",),
    "sleeping sickness": ("human African trypanosomiasis",),
    "spondyloarthropathy": ("spondyloarthritis",),
    "thyroid gland carcinoma": ("thyroid carcinoma",),
    "type 1 diabetes mellitus": ("T1D", "T1DM", "type 1 diabetes"),
    "type 2 diabetes mellitus": ("T2D", "T2DM"),
    # As Disbiome spells them.
    "celiac disease": ("Celiac Disease, Coaliac disease",),
    "pre-eclampsia": ("preeclamsia",),
    "pulmonary tuberculosis": ("pulmonary tubercolosis",),
    "uveitis": ("uveitits",),
}

# MeSH's "Lung Neoplasms" and "Mouth Neoplasms". The ontology gives its other sites' to the cancer.
XREFS = {"lung cancer": ("MESH:D008175",), "oral cavity cancer": ("MESH:D009062",)}
