"""Made-up collections on three subjects, in several languages."""

import random
from typing import NamedTuple

import polars as pl


class Tongue(NamedTuple):
    """`{a}` and `{b}` take a term as a dictionary has it, and `{c}` and `{d}` the form after the slash."""

    subjects: str
    titles: str
    sentences: str

    def terms(self):
        return [[term.split("/") for term in subject.split(", ")] for subject in self.subjects.split("; ")]


TONGUES = {
    "en": Tongue(
        "neural network, image segmentation, deep learning, speech recognition; "
        "solar cell, thin film, band gap, charge transport; "
        "gut microbiota, fatty acid, immune response, insulin resistance",
        "The effect of {a} on {b}|{a} and {b}|A study of {a} with {b}|{a}: lessons for {b}",
        "In this work we study the {a} and the {b}.|The results show that the {b} depends on the {a}.|"
        "We discuss what follows from this for the {a}.|The data were compared with those on the {b}.",
    ),
    "es": Tongue(
        "red neuronal/redes neuronales, base de datos/bases de datos, aprendizaje "
        "profundo, visión artificial; "
        "célula solar/células solares, película delgada/películas delgadas, banda prohibida, óxido de zinc; "
        "microbiota intestinal, ácido graso/ácidos grasos, respuesta inmune, cáncer de colon",
        "Efecto de {c} sobre {d}|{a} y {b}|Análisis de {c} mediante {b}|{a}: una revisión con {d}",
        "En este trabajo se estudia la relación entre {c} y {d}.|"
        "Los resultados muestran que {b} depende de {c}.|"
        "Se discuten las consecuencias que tiene para {c}.|Los valores fueron comparados con los de {d}.",
    ),
    "fr": Tongue(
        "réseau de neurones/réseaux de neurones, apprentissage profond, "
        "traitement de l'image, vision artificielle; "
        "cellule solaire/cellules solaires, couche mince/couches minces, "
        "bande interdite, stockage d'énergie; "
        "microbiote intestinal, acide gras/acides gras, réponse immunitaire, cancer du côlon",
        "L'effet des {c} sur les {d}|{a} et {b}|Étude de {c} avec {b}|{a} : une approche pour les {d}",
        "Dans cet article nous étudions le lien entre {c} et {d}.|"
        "Les résultats montrent que {b} dépend des {c}.|"
        "Nous en discutons les conséquences pour les {c}.|"
        "Les valeurs ont été comparées avec celles des {d}.",
    ),
    "pt": Tongue(
        "rede neural/redes neurais, banco de dados/bancos de dados, aprendizado "
        "profundo, visão computacional; "
        "célula solar/células solares, filme fino/filmes finos, banda proibida, óxido de zinco; "
        "microbiota intestinal, ácido graxo/ácidos graxos, resposta imune, câncer de cólon",
        "Efeito da {c} em {d}|{a} e {b}|Avaliação de {c} com {b}|{a}: uma revisão sobre {d}",
        "Neste trabalho foi estudada a relação entre {c} e {d}.|"
        "Os resultados mostram que {b} não depende da {c}.|"
        "São discutidas as consequências disso para {c}.|Os valores foram comparados com os de {d}.",
    ),
    "it": Tongue(
        "rete neurale/reti neurali, base di dati/basi di dati, apprendimento profondo, visione artificiale; "
        "cella solare/celle solari, film sottile/film sottili, banda proibita, ossido di zinco; "
        "microbiota intestinale, acido grasso/acidi grassi, risposta immunitaria, tumore del colon",
        "L'effetto delle {c} sulle {d}|{a} e {b}|Analisi di {c} con {b}|{a}: una rassegna per {d}",
        "In questo articolo si studia il rapporto tra {c} e {d}.|"
        "I risultati mostrano che {b} dipende dalle {c}.|"
        "Ne vengono discusse le conseguenze per le {c}.|"
        "I valori sono stati confrontati con quelli delle {d}.",
    ),
    "de": Tongue(
        "neuronale Netze/neuronalen Netzen, maschinelles Lernen/maschinellem "
        "Lernen, Mustererkennung, Bildanalyse; "
        "Solarzelle/Solarzellen, dünne Schichten/dünnen Schichten, Bandlücke, Ladungstransport; "
        "Darmflora, kurzkettige Fettsäuren/kurzkettigen Fettsäuren, Immunantwort, Insulinresistenz",
        "Zum Einfluss von {c} auf die {b}|{a} und {b}|Untersuchung von {c} mit {d}|{a}: ein Beitrag zu {d}",
        "In dieser Arbeit werden {a} und {b} untersucht.|Es zeigt sich, dass die {b} von {c} abhängt.|"
        "Die Folgen für die {a} werden erörtert.|Die Werte wurden mit denen von {d} verglichen.",
    ),
    "nl": Tongue(
        "neuraal netwerk/neurale netwerken, machinaal leren, patroonherkenning, beeldanalyse; "
        "zonnecel/zonnecellen, dunne film, bandkloof, ladingstransport; "
        "darmflora, verzadigd vetzuur/verzadigde vetzuren, immuunreactie, insulineresistentie",
        "De invloed van {c} op de {b}|{a} en {b}|Onderzoek naar {c} met {d}|{a}: een overzicht voor {d}",
        "In dit artikel worden {a} en {b} onderzocht.|Uit de resultaten blijkt dat de {b} van {c} afhangt.|"
        "De gevolgen voor de {a} worden besproken.|De waarden zijn met die van {d} vergeleken.",
    ),
    "ru": Tongue(
        "нейронная сеть/нейронных сетей, машинное обучение/машинного обучения, "
        "распознавание образов/распознавания образов, компьютерное зрение/компьютерного зрения; "
        "солнечный элемент/солнечных элементов, тонкая пленка/тонких пленок, "
        "запрещенная зона/запрещенной зоны, перенос заряда/переноса заряда; "
        "микробиота кишечника/микробиоты кишечника, жирная кислота/жирных кислот, "
        "иммунный ответ/иммунного ответа, сахарный диабет/сахарного диабета",
        "Влияние {c} на {b}|{a} и {b}|Исследование {c} с помощью {d}|{a}: обзор для {d}",
        "В данной работе изучается связь {c} и {d}.|Результаты показывают, что {b} зависит от {c}.|"
        "Обсуждаются следствия этого для {c}.|Полученные значения сравнивались с оценками для {d}.",
    ),
    "zh": Tongue(
        "卷积神经网络, 图像分割, 深度学习, 语音识别; 太阳能电池, 纳米薄膜, 能带结构, 电荷传输; "
        "肠道菌群, 脂肪酸, 免疫应答, 胰岛素抵抗",
        "{a}对{b}的影响|{a}与{b}研究|基于{a}的{b}分析|{a}在{b}中的应用",
        "本文研究了{a}与{b}的关系。|结果表明{b}取决于{a}。|最后讨论了其对{a}的意义。|所得数据与{b}进行了比较。",
    ),
    "ja": Tongue(
        "機械学習, 画像認識, 深層学習, 音声認識; "
        "太陽電池, 薄膜材料, バンド構造, 電荷輸送; 腸内細菌, 脂肪酸, 免疫応答, 糖尿病",
        "{a}が{b}に及ぼす影響|{a}と{b}について|{a}を用いた{b}の解析",
        "本研究では{a}と{b}の関係を調べた。|その結果、{b}は{a}に依存することがわかった。|最後に{a}への意義を述べる。",
    ),
}


def terms_of(language):
    """Each subject's terms in all their forms, in lower case."""
    return [{form.lower() for term in subject for form in term} for subject in TONGUES[language].terms()]


def collection(count, title, *abstract, keywords=None, seed=0):
    """The arguments are the languages of each field. An id begins with the paper's subject."""
    chance, rows = random.Random(seed), []

    def filled(language, form, terms):
        one, other = (TONGUES[language].terms()[subject][term] for term in terms)
        text = form.format(a=one[0], b=other[0], c=one[-1], d=other[-1])
        return text[0].upper() + text[1:]

    for number in range(count):
        subject, terms = number % 3, chance.sample(range(4), 3)
        sentences = [
            filled(language, form, (terms[0], terms[1 + at % 2]))
            for language in abstract
            for at, form in enumerate(TONGUES[language].sentences.split("|"))
        ]
        rows.append(
            {
                "id": f"{subject}-{title}-{'-'.join(abstract)}-{number}",
                "year": 2011 + number // 3 % 10,
                "title": filled(title, chance.choice(TONGUES[title].titles.split("|")), terms[:2]),
                "abstract": " ".join(sentences) or None,
                "keywords": keywords and [TONGUES[keywords].terms()[subject][term][0] for term in terms],
            }
        )
    return pl.DataFrame(rows, schema_overrides={"abstract": pl.String, "keywords": pl.List(pl.String)})
